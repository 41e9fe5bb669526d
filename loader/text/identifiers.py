"""Finds DOIs and arXiv ids, however they are written."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"10\.(?<![\d.]10\.)(?:\d{4,9}(?:\.\d+)*)/[^\s\"“”]+")
# A short registrant could be a number in prose, so it counts only alone or after the word "doi".
_SHORT_DOI = re.compile(r"(?:^|doi(?:\.org/|:? ?))(10\.\d{1,3}/[^\s\"]*[a-z][^\s\"]*)")
_AFTER_DOI = re.compile(r"[?&]\w+=.*|</\w+>.*|(?:\.pdf|/(?:full|abstract|e?pdf|meta))$")
_CLOSERS = {")": "(", "]": "[", "}": "{", ">": "<"}
_ARXIV_ID = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_ARXIV = re.compile(rf"(?:arxiv(?:\.org/(?:abs|pdf|html)/|[\s:.,]*(?:preprint|e-prints?)?[\s:,]*)|\babs/){_ARXIV_ID}")
_BARE_ARXIV = re.compile(_ARXIV_ID)


def find_doi(text: str) -> str:
    """The first DOI in `text`, bare and in lower case, or an empty string."""
    if "10." not in text:
        return ""
    text = (unquote(text) if "%" in text else text).strip().lower().replace("\\_", "_")
    if match := _DOI.search(text):
        doi = match[0]
    elif match := _SHORT_DOI.search(text):
        doi = match[1]
    else:
        return ""
    doi = _without_punctuation(_AFTER_DOI.sub("", _without_punctuation(doi[:300])))
    return doi if "/" in doi else ""


def _without_punctuation(doi: str) -> str:
    """Drops the end of the surrounding sentence. Brackets that the DOI itself opened stay."""
    while doi[-1] in ".,;:'’/" or (doi[-1] in _CLOSERS and doi.count(doi[-1]) > doi.count(_CLOSERS[doi[-1]])):
        doi = doi[:-1]
    return doi


def find_arxiv(text: str) -> str:
    """The first arXiv id in `text`, without its version. It must be marked as one, or be the whole text."""
    text = text.strip().lower()
    match = _BARE_ARXIV.fullmatch(text) or (("arxiv" in text or "abs/" in text) and _ARXIV.search(text))
    return re.sub(r"\.[a-z]{2}/", "/", match[1]) if match else ""
