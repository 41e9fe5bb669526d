"""Questions to the embedded engine."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

import kuzu

from kg.loader.errors import DamagedError, KgError
from kg.loader.store.cypher import parameter_name, tokens


class EmbeddedGraph:
    where = "embedded"

    def __init__(self, path: Path) -> None:
        try:
            self._database = kuzu.Database(path, read_only=True, buffer_pool_size=1 << 30, max_db_size=1 << 33)
        except RuntimeError as error:
            raise DamagedError(f"The graph in {path} is damaged. Run `kg load` to rebuild it.") from error

    def rows(self, text: str, parameters: Mapping[str, object] | None = None) -> list[dict[str, Any]]:
        used = {parameter_name(token) for token in tokens(text) if token.kind == "parameter"}
        given = {name: value for name, value in (parameters or {}).items() if name in used}
        try:
            with kuzu.Connection(self._database) as connection:
                result = connection.execute(text, given)
                names = result.get_column_names()
                return [
                    {name: int(value) if isinstance(value, Decimal) else value for name, value in zip(names, row)}
                    for row in result.get_all()
                ]
        except RuntimeError as error:
            raise KgError(str(error).splitlines()[0]) from error

    def close(self) -> None:
        self._database.close()
