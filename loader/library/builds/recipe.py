"""Everything that a build depends on. A load whose recipe is unchanged has nothing to do."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from kg.loader.errors import DamagedError
from kg.loader.library.archive.batches import Holdings
from kg.loader.library.archive.seen_files import SeenFile, holdings, read_seen
from kg.loader.library.corrections.file import read_corrections
from kg.loader.library.folder import MODELS_VERSION, Build, Folder
from kg.loader.records import Corrections


class Recipe(msgspec.Struct):
    holdings: Holdings
    topics: int | None
    embeddings: bool
    corrections: Corrections = msgspec.field(default_factory=Corrections)

    @classmethod
    def now(cls, folder: Folder, seen: dict[str, SeenFile]) -> "Recipe":
        settings, corrections = folder.settings(), read_corrections(folder.corrections)
        return cls(
            holdings(folder, seen), settings.get("topics") or None, settings.get("embeddings", False), corrections
        )

    @classmethod
    def of_last_load(cls, folder: Folder) -> "Recipe":
        """With today's corrections, but without what an interrupted load has read, which is half of its papers."""
        with suppress(DamagedError, OSError, ValueError):
            last = msgspec.json.decode(folder.current().inputs.read_bytes(), type=cls)
            return msgspec.structs.replace(last, corrections=read_corrections(folder.corrections))
        return cls.now(folder, read_seen(folder))

    def save(self, build: Build) -> None:
        inputs = {"holdings": self.holdings, "topics": self.topics, "embeddings": self.embeddings}
        build.inputs.write_bytes(msgspec.json.encode(inputs))

    def without_tags(self) -> "Recipe":
        return msgspec.structs.replace(self, corrections=replace(self.corrections, tags_added={}, tags_removed={}))

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.without_tags(), order="deterministic")).hexdigest()

    @property
    def model_inputs(self) -> dict[str, Any]:
        """The part that the models cannot follow without a new fit."""
        return {
            "version": MODELS_VERSION,
            "topics": self.topics,
            "embeddings": self.embeddings,
            "stop_words": self.corrections.stop_words,
            "synonyms": self.corrections.synonyms,
        }
