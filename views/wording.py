"""How the terminal, the pictures and the pages word a count, a byline and a link."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def byline(paper: Mapping[str, Any]) -> str:
    authors = ", ".join(paper["authors"][:3]) + (" et al." if len(paper["authors"]) > 3 else "")
    published = " ".join(str(part) for part in (paper["venue"], paper["year"]) if part)
    return " · ".join(filter(None, (authors, published)))


def web_links(paper: Mapping[str, Any]) -> dict[str, str]:
    """Addresses by name. A record's `url` may as well be a script or a path on this machine."""
    links = {
        "DOI": paper["doi"] and f"https://doi.org/{quote(paper['doi'])}",
        "arXiv": paper["arxiv"] and f"https://arxiv.org/abs/{quote(paper['arxiv'])}",
        "Source": re.fullmatch(r"(?i)https?://\S+", paper.get("url") or "") and paper["url"],
    }
    return {name: link for name, link in links.items() if link}
