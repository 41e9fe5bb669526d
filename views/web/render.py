"""Filling the templates."""

import base64
import hashlib
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
import msgspec
from markupsafe import Markup

from kg.queries.answers import Row
from kg.views.pictures.picture import Picture
from kg.views.web.addresses import address
from kg.views.web.filter_form import PARAMETERS
from kg.views.web.marking import marked
from kg.views.web.picture_files import PICTURE_SCRIPTS
from kg.views.web.year_axis import on_axis, ticks, year_step
from kg.views.wording import byline, counted, web_links

STATIC = Path(__file__).with_name("static")


def policy(scripts: str, styles: str) -> str:
    """A Content-Security-Policy under which nothing runs or loads but what is named."""
    return (
        f"default-src 'none'; script-src {scripts}; style-src {styles}; img-src data:; "
        "connect-src 'self'; form-action 'self' file:; base-uri 'none'"
    )


def _in_script(value: object) -> Markup:
    """JSON that cannot end the element which holds it."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))


@lru_cache(1 << 14, typed=True)
def _mention(root: str, id: str, title: str, byline: str) -> Markup:
    link = Markup('<a dir="auto" href="{}{}">{}</a><small>{}</small>')
    return link.format(root, address("papers", id), title, byline)


def _mention_of(paper: Row, root: str, marks: re.Pattern[str] | None = None) -> Markup:
    """A paper in a list. A site names each about a hundred times, so the markup is kept."""
    return _mention(root, paper["id"], marked(paper["title"], marks) if marks else paper["title"], byline(paper))


def _decimals(value: float) -> str:
    return f"{value:.3f}"


def _measured(rows: list[Row], value: str, format: str) -> list[tuple[Row, str, str]]:
    """Each row with its value as text, and the length of its bar from 0 to 1."""
    longest = max((abs(row[value]) for row in rows), default=0) or 1
    return [(row, format.format(row[value]), _decimals(abs(row[value]) / longest)) for row in rows]


def _outline(values: list[float]) -> Markup:
    """The points of an SVG line, one unit apart, with the largest value at -100."""
    scale = -100 / (max(map(abs, values), default=0) or 1)
    return Markup(" ".join([f"{at},{value * scale:.0f}" for at, value in enumerate(values)]))


@cache
def _templates(is_live: bool) -> jinja2.Environment:
    """Imported macros see only globals, so the explorer and a site each have their own."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.globals |= {"policy": policy, "PICTURE_SCRIPTS": PICTURE_SCRIPTS, "IS_LIVE": is_live}
    templates.filters |= {"address": address, "mention": _mention_of, "counted": counted, "web_links": web_links}
    templates.filters |= {"in_script": _in_script, "outline": _outline, "measured": _measured, "decimals": _decimals}
    templates.globals |= {"PARAMETERS": PARAMETERS, "ticks": ticks, "year_step": year_step, "zip": zip}
    templates.filters |= {"marked": marked, "on_axis": on_axis, "thousands": "{:,}".format}
    return templates


def render(template: str, **values: Any) -> str:
    is_live = "edition" in values and not values["edition"].is_published
    return _templates(is_live).get_template(f"{template}.html").render(values)


def standalone(picture: Picture) -> str:
    """One file that holds its own script and style."""
    script, style = (
        "".join((STATIC / name).read_text(encoding="utf-8") for name in names)
        for names in (PICTURE_SCRIPTS, ("base.css", "picture.css"))
    )
    hashes = (base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in (script, style))
    allowed = policy(*(f"'sha256-{each}'" for each in hashes))
    return render("standalone", picture=picture, script=Markup(script), style=Markup(style), allowed=allowed)
