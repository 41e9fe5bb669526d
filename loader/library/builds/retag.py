"""Brings the tags in a build's manifest up to date with the corrections."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from kg.loader.library.folder import Build
from kg.loader.library.tags import Tags
from kg.loader.links.paper_overrides import unknown_ids
from kg.loader.records import Corrections, Identity, Paper


def write_aliases(build: Build, papers: Iterable[Paper], identities: Mapping[str, Identity]) -> None:
    paper_of = {alias: "" for identity in identities.values() for alias in identity.ids}
    paper_of |= {alias: paper.id for paper in papers for alias in paper.aliases}
    build.aliases_file.write_text(json.dumps(paper_of), encoding="utf-8")


def with_tags(manifest: dict[str, Any], build: Build, before: Tags, corrections: Corrections) -> dict[str, Any]:
    """The manifest with the tags of `corrections`, and a note if those name unknown papers."""
    paper_of = build.aliases()
    tags = before.followed_by(corrections, paper_of)
    notes = unknown_ids(Corrections(tags_added=corrections.tags_added, tags_removed=corrections.tags_removed), paper_of)
    others = [note for note in manifest["notes"] if note not in manifest.get("tag_notes", ())]
    stored = {each.name: getattr(tags, each.name) for each in fields(tags)}
    return manifest | {"tags": stored, "tag_notes": notes, "notes": others + notes}
