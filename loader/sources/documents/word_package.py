"""The XML parts of a .docx file."""

import posixpath
import zlib
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, parse
from zipfile import BadZipFile, ZipFile

from kg.loader.errors import UnreadableError

_MB = 1 << 20
_MOST_BYTES = 64 * _MB  # unpacked, and without pictures
_MOST_PACKING = 100  # Word's XML packs 10 to 30 times
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_KINDS = ("styles", "footnotes", "endnotes", "customXml")


def read_parts(path: Path) -> dict[str, Element]:
    """The `document`, and what it has of `styles`, `footnotes`, `endnotes` and `Sources`, by those root elements."""
    with path.open("rb") as file:
        if file.read(len(_OLD_OFFICE)) == _OLD_OFFICE:
            if _ENCRYPTED in file.read():
                raise UnreadableError("the document needs a password; save a copy without one")
            raise UnreadableError("the document is in Word's old .doc format; save it as .docx")
    try:
        with ZipFile(path) as package:
            _check_size(package)
            main = _related(package, "", ("officeDocument",))[:1]
            names = {*main, *(name for each in main for name in _related(package, each, _KINDS))}
            parts = {root.tag: root for root in (_part(package, name) for name in names)}
    except RuntimeError as error:  # zipfile's error for a password, and for a packing that it lacks
        raise UnreadableError("the file is encrypted, or packed as Word does not; save it again as .docx") from error
    except (BadZipFile, ParseError, EOFError, zlib.error) as error:
        raise UnreadableError(f"the file is no Word document, or is damaged ({error})") from error
    if "document" not in parts:
        raise UnreadableError("the file is a zip archive, but holds no Word document")
    return parts


def _check_size(package: ZipFile) -> None:
    parts = [part for part in package.infolist() if part.filename.endswith((".xml", ".rels"))]
    size, packed = sum(part.file_size for part in parts), sum(part.compress_size for part in parts)
    if size > (limit := min(_MOST_BYTES, max(8 * _MB, _MOST_PACKING * packed))):
        raise UnreadableError(f"its text unpacks to {size // _MB:,} MB, and the limit for it is {limit // _MB} MB")


def _related(package: ZipFile, part: str, kinds: tuple[str, ...]) -> list[str]:
    """The parts that one refers to. Their names vary: Word Online writes `document2.xml`."""
    folder, name = posixpath.split(part)
    listing, present = posixpath.join(folder, "_rels", f"{name}.rels"), set(package.namelist())
    links = list(_part(package, listing)) if listing in present else []
    targets = (link.get("Target", "") for link in links if link.get("Type", "").endswith(kinds))
    names = (posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for target in targets)
    return [name for name in names if name in present and name.endswith(".xml")]


def _part(package: ZipFile, name: str) -> Element:
    """Without namespaces, which differ between Word's usual and its strict format."""
    with package.open(name) as file:
        root = parse(file).getroot()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def attribute(element: Element | None, name: str = "val") -> str:
    found = () if element is None else element.items()
    return next((value for key, value in found if key.rpartition("}")[2] == name), "")
