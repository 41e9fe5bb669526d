"""Where the page of a paper has gone, since a merge or a new key changed its id."""

from kg.queries import Library
from kg.views.web.addresses import address


def moved_page(library: Library, path: str) -> str | None:
    aliases = library.aliases() if path.startswith("/papers/") else {}
    moved = (
        now for former, now in aliases.items() if now not in ("", former) and path[1:] == address("papers", former)
    )
    return next((f"/{address('papers', now)}" for now in moved), None)
