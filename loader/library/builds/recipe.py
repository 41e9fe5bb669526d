"""Everything that a build depends on. A load whose recipe is unchanged has nothing to do."""

import hashlib
from dataclasses import dataclass
from typing import Any

import msgspec

from kg.loader.library.archive.batches import Holdings
from kg.loader.library.corrections import Corrections
from kg.loader.library.folder import BUILD_VERSION


@dataclass(frozen=True)
class Recipe:
    holdings: Holdings
    corrections: Corrections
    topics: int | None
    embeddings: bool

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode((BUILD_VERSION, self), order="deterministic")).hexdigest()

    @property
    def model_inputs(self) -> dict[str, Any]:
        """The part that the models cannot follow without a new fit."""
        return {
            "version": BUILD_VERSION,
            "topics": self.topics,
            "embeddings": self.embeddings,
            "stop_words": self.corrections.stop_words,
            "synonyms": self.corrections.synonyms,
        }
