"""The reference list that BibTeX or Biber wrote for a draft. Sources on arXiv have only that."""

import re
from pathlib import Path

from kg.loader.records import Name, Record
from kg.loader.sources.documents.draft import Cited, cited_work
from kg.loader.sources.documents.latex_macros import Expander
from kg.loader.sources.documents.latex_prose import Prose
from kg.loader.sources.documents.latex_syntax import parse
from kg.loader.sources.documents.project import Project

_BIBER_ENTRY = re.compile(r"(?s)\\entry\{([^{}]+)\}(.*?)(?:\\endentry|\Z)")
_BIBER_FIELD = re.compile(r"(?m)^\s*(?:\\field\{(\w+)\}|(family|given)=)\{(.*)\}")


def entries(path: Path, project: Project) -> dict[str, Cited]:
    found = project.find(path.name) if path.exists() else None
    text, prose = project.text(found) if found else "", Prose()
    if blocks := _BIBER_ENTRY.findall(text):
        return {key: cited_work(key, _biber_record(entry)) for key, entry in blocks}
    prose.of(Expander().expand(parse(text)))
    return prose.entries


def _biber_record(entry: str) -> Record:
    fields: dict[str, str] = {}
    for field, name_part, value in _BIBER_FIELD.findall(entry):
        fields.setdefault(field or name_part, " ".join(Prose().of(parse(value.replace(r"\bibrangedash", "-"))).split()))
    year, doi = fields.get("year", ""), re.search(r"\\verb\{doi\}\s*\\verb (\S+)", entry)
    return Record(
        title=fields.get("title", ""),
        authors=[Name(fields["family"], fields.get("given", ""))] if "family" in fields else [],
        year=int(year) if year.isdecimal() else None,
        venue=fields.get("journaltitle") or fields.get("booktitle", ""),
        volume=fields.get("volume", ""),
        pages=fields.get("pages", "").replace(" ", ""),
        doi=doi[1] if doi else "",
    )
