"""The saved queries in the forms that Neo4j Browser takes: favourites, a style sheet and `:param`."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from kg.loader.atomic_files import replacing
from kg.loader.errors import KgError
from kg.loader.graph.cypher_tokens import Token, parameter_name, tokens
from kg.queries.catalog import SavedQuery, saved_queries
from kg.queries.library import Library

_STYLE = Path(__file__).with_name("browser.grass")
_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"})
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


def literal(value: Any) -> str:
    """A number, text or list as Cypher writes it."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return f"'{value.translate(_ESCAPES)}'" if isinstance(value, str) else str(value)


def param_command(query: SavedQuery, arguments: Mapping[str, Any]) -> str:
    """What to run in Browser before the query's file. Given as a map, a number would become a float."""
    return "\n".join(f":param {name} => {literal(value)};" for name, value in query.values(arguments).items())


def _columns(code: list[Token]) -> list[str]:
    """The names that the last RETURN gives. Each is a variable or an alias, and so ends its item."""
    texts = [token.text for token in code if token.kind != "blank"]
    columns, depth = [""], 0
    for text in texts[len(texts) - texts[::-1].index("RETURN") :]:
        if text in ("ORDER", "LIMIT"):
            break
        depth += _DEPTH.get(text, 0)
        if text == "," and not depth:
            columns.append("")
        columns[-1] = text
    return columns


def favourite(query: SavedQuery, arguments: Mapping[str, Any]) -> str:
    """The query without parameters. Each value stands once at the top, where it is easy to change."""
    values, code = query.values(arguments), tokens(query.body)
    body, settings = "", {}
    for token in code:
        if token.kind != "parameter":
            body += token.text
        elif body.endswith("LIMIT "):  # which takes no variable
            body += literal(values[parameter_name(token)])
        else:
            name = parameter_name(token)
            body += f"the_{name}"
            settings[name] = f"  // {query.parameters[name].help}\n  {literal(values[name])} AS the_{name}"
    if settings:
        top = ",\n".join(settings[name] for name in values if name in settings)
        body = f"WITH\n{top}\nCALL (*) {{\n{indent(body, '  ')}\n}}\nRETURN {', '.join(_columns(code))}"
    return f"// {query.title}\n// {query.help}\n{body}\n"


def write_files(library: Library, folder: Path) -> dict[str, Path]:
    """Write the favourites anew. A style sheet that is already there stays: the user may have edited it."""
    favourites, style = folder / "kg-favourites.zip", folder / "kg-style.grass"
    texts = {
        f"{query.name}.cypher": favourite(query, library.defaults(query.name))
        for query in sorted(saved_queries(), key=lambda query: query.title)
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Flat, since Browser would make a folder of favourites for each file in a folder.
        with replacing(favourites) as scratch, ZipFile(scratch, "w", ZIP_DEFLATED) as archive:
            for name, text in texts.items():
                archive.writestr(name, text)
        if not style.exists():
            shutil.copyfile(_STYLE, style)
    except OSError as error:
        raise KgError(f"Cannot write to the folder {folder}: {error.strerror}.") from error
    return {"favourites": favourites, "style": style}
