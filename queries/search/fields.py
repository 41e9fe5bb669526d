"""The names of fields in a query, and the fields of the index that each stands for."""

from kg.loader.library.builds.search_files import WHOLE_FIELDS, WORD_FIELDS

TEXT = ("title", "abstract", "body", "keyword")
NAMES = ("author", "editor")
IDENTIFIERS = ("doi", "arxiv", "pmid")
MAIN_FIELDS: dict[str, tuple[str, ...]] = {name: (name,) for name in (*WORD_FIELDS, "year", *WHOLE_FIELDS)} | {
    "tiab": ("title", "abstract"),
    "tiabkw": ("title", "abstract", "keyword"),
    "text": TEXT,
    "all": WORD_FIELDS,
}
_OTHER_NAMES = {
    "title": "ti intitle",
    "abstract": "ab abs",
    "keyword": "keywords kw",
    "author": "authors au",
    "venue": "journal conference",
    "year": "py",
    "type": "kind",
    "text": "fulltext",
}
FIELDS = MAIN_FIELDS | {other: MAIN_FIELDS[name] for name, others in _OTHER_NAMES.items() for other in others.split()}
