"""Time the explorer's pages and calls, through a real `kg serve`.

python -m benchmarks.pages LIBRARY
"""

import os
import secrets
import statistics
import subprocess
import sysconfig
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from typing import Annotated
from urllib.parse import urlencode, urlsplit

import msgspec
import psutil
import typer

from kg.queries import Library
from kg.views.web.addresses import address

_IDLE_PERCENT = 5
Request = tuple[str, str, bytes | None]  # a name, an address, and what to post


def _requests(library: Library) -> Iterator[Request]:
    first, *_, other = (row["id"] for row in library.run("central", k=50))
    paper, author = library.show(first), library.run("authors", k=1)[0]["id"]
    topic, words = max(library.topics(), key=lambda each: each["papers"])["id"], [w["word"] for w in paper["words"]]
    years = sorted({row["year"] for row in library.run("years") if row["year"]}) or [2000]
    text = " ".join(sentence["text"] for sentence in paper["key_sentences"][:10]) or paper["title"]
    lists = {"papers": address("all", "papers"), "topic": address("topics", topic)}
    lists |= {"venue": address("venues", paper["venue"])} if paper["venue"] else {}
    lists |= {"year": address("years", paper["year"])} if paper["year"] else {}
    lists |= {"map": "index.html"}
    pages = {"paper": address("papers", first), "author": address("authors", author)}
    pages |= {name: address("all", name) for name in ("topics", "authors", "venues")}
    pages |= {"dimension": address("topics", "lsi-1"), "draft, empty": "draft.html", "api.html": "api.html"}
    yield from ((name, path, None) for name, path in pages.items())
    asked: dict[str, tuple[str, dict[str, object]]] = {name: (path, {}) for name, path in lists.items()}
    asked |= {
        "search": ("search.html", {"q": " ".join(words[:2])}),
        "search, page 2": ("search.html", {"q": " ".join(words[:2]), "page": 2}),
        "search, Boolean": ("search.html", {"q": f'("{words[0]}" OR "{words[1]}") NOT "{words[-1]}"'}),
        "draft": ("draft.html", {}),
        "api/search": ("api/search", {"q": " ".join(words[2:4])}),
        "api/similar": ("api/similar", {"id": first}),
        **{f"api/{name}": (f"api/{name}", {}) for name in ("draft", "papers", "ids", "topics", "trends")},
    }
    bodies = {"draft": urlencode({"text": text}).encode(), "api/draft": msgspec.json.encode({"text": text})}
    # Most papers pass these, which costs most.
    narrowed = {"year": f"{years[len(years) // 4]:04}..", "not_tag": "exclude", "added": "2000.."}
    for name, (path, query) in asked.items():
        yield name, f"{path}?{urlencode(query)}", bodies.get(name)
        yield f"{name}, narrowed", f"{path}?{urlencode(query | narrowed)}", bodies.get(name)
    filters = {"topic": topic, "author": author, "match": words[0], "tag": "include"}
    for name, value in (filters | {"source": library.filter_values()["sources"][0]}).items():
        yield f"papers by {name}", f"{lists['papers']}?{urlencode({name: value})}", None
    calls = {"suggest": {"q": words[0][:3]}, "paper": {"id": first}, "why": {"id": first, "other": other}}
    for name, values in (calls | {"topic": {"id": topic}, "author": {"id": author}}).items():
        yield f"api/{name}", f"api/{name}?{urlencode(values)}", None


def _cost(server: psutil.Process, place: str, token: str, path: str, body: bytes | None) -> tuple[float, float]:
    """Milliseconds on the clock, and of the server's processors."""
    connection = HTTPConnection(place)
    headers = {"Authorization": f"token {token}", "Content-Type": "application/json"}
    start, used = time.perf_counter(), sum(server.cpu_times()[:2])
    connection.request("POST" if body else "GET", f"/{path}", body, headers)
    answer = connection.getresponse()
    content = answer.read()
    cost = 1000 * (time.perf_counter() - start), 1000 * (sum(server.cpu_times()[:2]) - used)
    connection.close()
    if answer.status != 200:
        raise SystemExit(f"/{path} answered {answer.status}: {content[:200]!r}")
    return cost


def main(
    path: Annotated[Path, typer.Argument(exists=True, help="A loaded library.")],
    repeat: Annotated[int, typer.Option(min=1)] = 5,
    only: Annotated[str, typer.Option(help="Part of the names to time.")] = "",
) -> None:
    """Once the server has filled its caches: each page's first answer, and the medians of further ones."""
    with Library(path) as library:
        requests = [request for request in _requests(library) if only in request[0]]
    command, token = [str(Path(sysconfig.get_path("scripts"), "kg")), "serve", "--port", "0"], secrets.token_hex()
    environment, start = os.environ | {"KG_LIBRARY": str(path), "KG_TOKEN": token}, time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            place, server = urlsplit(process.stdout.readline().split()[1]).netloc, psutil.Process(process.pid)
            while server.cpu_percent(interval=1) > _IDLE_PERCENT:
                pass
            typer.echo(f"Idle after {time.perf_counter() - start:.0f} s\n{'ms':28}  first median    CPU")
            for name, target, body in requests:
                (first, _), *later = (_cost(server, place, token, target, body) for _ in range(1 + repeat))
                wall, used = map(statistics.median, zip(*later, strict=True))
                typer.echo(f"{name:28}{first:7.0f}{wall:7.0f}{used:7.0f}")
        finally:
            process.terminate()


if __name__ == "__main__":
    typer.run(main)
