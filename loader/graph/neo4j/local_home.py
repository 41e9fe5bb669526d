"""The private folder of a local server: its password, its ports, and whether it runs."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kg.loader.atomic_files import replacing, write_json
from kg.loader.errors import KgError
from kg.loader.library.folder import Folder

if TYPE_CHECKING:
    import psutil

HOST = "127.0.0.1"
USER = "neo4j"
DATABASE = "neo4j"
ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"


class Ports(NamedTuple):
    bolt: int = 7687
    http: int = 7474

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{self.bolt}"

    @property
    def browser(self) -> str:
        return f"http://{HOST}:{self.http}/browser/"


class Home(NamedTuple):
    path: Path

    @classmethod
    def of(cls, folder: Folder) -> "Home":
        return cls(folder.neo4j / "server")

    @property
    def data(self) -> Path:
        return self.path / "data"

    @property
    def log(self) -> Path:
        return self.path / "console.log"

    @property
    def password_file(self) -> Path:
        return self.path / "password"

    def create(self) -> None:
        # Private as a whole, since Neo4j writes the password's hash for all to read.
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.chmod(0o700)
        if not self.data.exists():
            with replacing(self.password_file) as scratch:
                scratch.touch(mode=0o600)
                scratch.write_text(os.urandom(16).hex(), encoding="utf-8")

    def password(self) -> str:
        try:
            return self.password_file.read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            raise KgError(f"The local Neo4j's password is missing. Put it back in {self.password_file}.") from None

    def record(self, pid: int, ports: Ports) -> None:
        write_json(self.path / "process.json", {"pid": pid, **ports._asdict()})

    def ports(self) -> Ports:
        """Those of the last start, else Neo4j's usual ones."""
        recorded = self._recorded()
        return Ports(recorded["bolt"], recorded["http"]) if recorded else Ports()

    def process(self) -> "psutil.Process | None":
        """The running server. Its id alone is no proof: ids are reused, and libraries are copied."""
        if not (recorded := self._recorded()):
            return None
        import psutil

        try:
            process = psutil.Process(recorded["pid"])
            return process if ENTRY_POINT in process.cmdline() and self.path.samefile(process.cwd()) else None
        except (psutil.Error, OSError):
            return None

    def _recorded(self) -> dict[str, int]:
        try:
            recorded = json.loads((self.path / "process.json").read_bytes())
            return {name: int(recorded[name]) for name in ("pid", *Ports._fields)}
        except (OSError, ValueError, KeyError, TypeError):
            return {}
