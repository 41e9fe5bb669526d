"""Takes private links and local paths out of text, before words, sentences and cited works are made of it."""

import re
from collections.abc import Iterator

from kg.loader.records import OTHER_PDFS, Name, Paper
from kg.loader.text.public_urls import is_readable, public_url

OMITTED = "[…]"
_FIELDS = ("title", "abstract", "venue", "edition", "volume", "issue", "pages")
_DOCUMENT = r"\.(?:pdf|docx?|odt|rtf|tex|txt|md|html?|xlsx?|csv|pptx?|bib|ris|epub|zip)\b"
_PUNCTUATION = ".,;:!?'’\")]}>"
_ROOTS = "home|Users|Volumes|mnt|media|tmp|var|srv|data|scratch|root|private|storage|nfs|afs"
_ENDINGS = "com|org|net|edu|gov|info|app|dev|cloud|site|local|internal|lan|[a-z]{2}"
_TEX = r"(?:Omega|Gamma|Sigma|Theta|Lambda|Delta|Phi|ell)(?![a-z])|math[a-z]|[a-zA-Z]+[{^$]"
_WORD_START = r"""(?<![^\s(\[<"“'‘=:：\u3000-\u9fff，（])"""  # Chinese and Japanese have no spaces
_UNBROKEN = r"[^\s，。；、（）「」“”]"
_CHARACTER = rf"(?:(?!\]\(){_UNBROKEN})"  # `](` ends the text of a Markdown link

# The rest of a word from its first sign of a link. Plain searches for these signs skip most of a text.
_SIGN = re.compile(rf"[/\\@?]{_UNBROKEN}*")
_LINK = re.compile(
    rf"""(?<![a-zA-Z0-9]) (?:
        (?P<doi> 10\.\d{{4,9}}/ (?!{_UNBROKEN}*://) )
      | (?P<path>
            (?i:file):(?=\S) | (?:\$HOME|%[A-Z]+%)[\\/]
          | [C-Zc-e]:[\\/] (?!{_TEX}) (?=[^\W\d]\w)                     # not the formula X:\Omega\to Y
          | {_WORD_START} (?: ~/[^\s\d] | /(?:{_ROOTS})/ | (?:/[A-Za-z][\w.-]+){{3}} )
          | {_WORD_START} \\\\[\w.-]{{2,}}\\\w\w )                      # a Windows share
      | (?P<url>
            [a-zA-Z][a-zA-Z0-9+-]{{1,20}}:// | https?:[ ]// | www\.
          | [\w.+-]{{1,60}}:[^\s/@]{{1,200}}@[\w-]+[.:/]                # name:password@host
          | (?: localhost | \d{{1,3}}(?:\.\d{{1,3}}){{3}} ) [:/]
          | (?:[a-z0-9-]{{1,60}}\.){{0,6}} [a-z][a-z0-9-]{{1,60}} \.(?:{_ENDINGS}) (?::\d+)? [/?] )
      | {_WORD_START} [\w.\\-]{{1,60}}[\\/][\w.\\/-]{{1,200}}{_DOCUMENT} # a relative path
    ) {_CHARACTER}*""",
    re.VERBOSE,
)
_STUB = re.compile(r"(?:https?|ftp)://[a-z0-9-]*|www")  # of a URL whose rest was lost
_NEXT_WORD = re.compile(rf"\s(?!\W?(?i:doi|arxiv):)({_CHARACTER}+)")
_REST_OF_PATH = re.compile(
    rf"(?: (?!\S*://)\S+){{1,25}}?(?<=\w){_DOCUMENT}|(?: [\w()&-]+){{1,4}}[\\/](?!/){_CHARACTER}+"
)
_END_OF_PATH = re.compile(r"""(?:\.\w{2,4}|[.,;>")\]])$""")
_FILE_NAME = re.compile(r"(?i)\w\.(?:pdf|docx?)$")
_AFTER_DOI = re.compile(r"[?#]\w.*|[;&][\w.-]+=.*")


def redact_paper(paper: Paper) -> None:
    """Redacts all that is published or analysed. `url` stays whole for the owner, and views pass it to `public_url`."""
    for name in _FIELDS:
        setattr(paper, name, _field(getattr(paper, name)))
    if _FILE_NAME.search(paper.title):  # a reference manager's name for a PDF that it could not identify
        paper.title = ""
    paper.doi = _AFTER_DOI.sub("", paper.doi)
    paper.further = {
        name: public
        for name, value in paper.further.items()
        if (public := value if name == OTHER_PDFS else _field(value))
    }
    paper.references = [entry for entry in map(_field, paper.references) if entry]
    if _has_sign("".join(map("".join, paper.authors))):
        names = (Name(*map(_field, name)) for name in paper.authors)
        paper.authors = [name for name in names if name.family]


def redact(text: str) -> str:
    """`text` with each link cut down to its public part, and `[…]` for a path or a link that has none."""
    if not _has_sign(text):
        return text
    pieces: list[str] = []
    done = 0
    for start, end, public in _links(text):
        pieces += text[done:start], public or OMITTED
        done = end
    return "".join([*pieces, text[done:]])


def _field(text: str) -> str:
    return "" if (redacted := redact(text)) == OMITTED else redacted


def _has_sign(text: str) -> bool:
    return "/" in text or "\\" in text or "@" in text or "?" in text


def _links(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each link or path starts and ends, and what may stand in its place."""
    done = 0
    while sign := _SIGN.search(text, done):
        word_start = max(done, text.rfind(" ", done, sign.start() - text.startswith(" //", sign.start() - 1)) + 1)
        if not (link := _LINK.search(text, word_start, sign.end())):
            done = sign.end()
            continue
        if link["url"]:
            done, public = _url(text, link)
        else:
            whole = text[link.start() : _path_end(text, link) if link["path"] else link.end()].rstrip(_PUNCTUATION)
            done, public = link.start() + len(whole), _AFTER_DOI.sub("", whole) if link["doi"] else ""
        yield link.start(), done, public


def _path_end(text: str, path: re.Match[str]) -> int:
    """The names of folders and files may hold spaces."""
    end = path.end()
    while not _END_OF_PATH.search(text, end - 5, end) and (rest := _REST_OF_PATH.match(text, end)):
        end = rest.end()
    return end


def _url(text: str, url: re.Match[str]) -> tuple[int, str]:
    """The end and the public part of a URL, which the lines of a PDF may have broken in pieces."""
    end, first = url.end(), public_url(url[0].rstrip(_PUNCTUATION))
    while (word := _NEXT_WORD.match(text, end)) and _continues(text[end - 1], word[1]):
        # Joined to a public link, a private one could pass for part of it.
        if (other := _LINK.search(word[1])) and (other["path"] or (other["url"] and (first or "//" in other["url"]))):
            break
        end = word.end()
    written = text[url.start() : end].rstrip(_PUNCTUATION)
    joined = "".join(written.split())
    public = first if written == joined else public_url(joined)
    return url.start() + len(written), written if public == joined or _STUB.fullmatch(joined) else public or first


def _continues(last: str, word: str) -> bool:
    """Whether `word` is more of a URL that so far ends in the character `last`."""
    if last in ',;)]>"':
        return False
    is_token = last != "." and any(map(str.isdigit, word)) and not is_readable(word)
    return last in "=/?&#_-" or is_token or bool(re.search(r"\w[/=%&]\w|^[/?&#]\w", word))
