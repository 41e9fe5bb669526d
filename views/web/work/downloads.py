"""Papers as a file to download."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import Response

from kg.queries import Library
from kg.queries.answers import FullRecord

Format = Literal["bibtex", "ris", "csl", "csv", "markdown", "ids"]
_FILES: dict[Format, tuple[str, str]] = {
    "bibtex": ("papers.bib", "text/x-bibtex"),
    "ris": ("papers.ris", "application/x-research-info-systems"),
    "csl": ("papers.json", "application/vnd.citationstyles.csl+json"),
    "csv": ("papers.csv", "text/csv"),
    "markdown": ("notes.zip", "application/zip"),
    "ids": ("ids.txt", "text/plain"),
}
_AT_ONCE = 2000  # other pages wait while the embedded graph answers


def _zipped_notes(library: Library, records: list[FullRecord]) -> bytes:
    from kg.queries.exports.obsidian import write_notes

    zipped = io.BytesIO()
    with TemporaryDirectory(prefix="kg-") as folder, ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        write_notes(library, records, Path(folder))
        for note in sorted(Path(folder).iterdir()):
            archive.write(note, note.name)
    return zipped.getvalue()


def download(library: Library, ids: list[str], format: Format) -> Response:
    from kg.queries.exports.writers import to_text

    records = [record for at in range(0, len(ids), _AT_ONCE) for record in library.records(ids[at : at + _AT_ONCE])]
    if format == "markdown":
        content = _zipped_notes(library, records)
    else:
        content = to_text(format, records).encode(errors="replace")
    name, media_type = _FILES[format]
    return Response(content, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type=media_type)
