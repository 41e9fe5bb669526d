"""How the explorer's pages and a published site's differ."""

from typing import NamedTuple

from kg.queries.answers import PaperPage, Row


class Edition(NamedTuple):
    title: str
    is_published: bool = False
    sentences: int | None = None

    def shown(self, paper: PaperPage) -> Row:
        """A published page holds nothing of the owner's: no files, tags or dates."""
        private = ("file", "merges", "tags", "added", "aliases") if self.is_published else ()
        return {**paper, "key_sentences": paper["key_sentences"][: self.sentences], **dict.fromkeys(private)}
