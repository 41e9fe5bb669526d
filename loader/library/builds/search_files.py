"""A build's `search/`: a tantivy index of the papers, and the key under which it holds each."""

from array import array
from pathlib import Path

import tantivy

from kg.loader.library.folder import Build

WORD_FIELDS = ("title", "abstract", "body", "keyword", "author", "editor", "venue", "publisher")
WHOLE_FIELDS = ("doi", "arxiv", "pmid", "issn", "type", "id")  # each value is one term, in small letters
FOREIGN = "=foreign"  # the mark of a paper that is not in English


def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for field in WORD_FIELDS:
        builder.add_text_field(field, tokenizer_name="whitespace")
    for field in WHOLE_FIELDS:
        builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("marks", tokenizer_name="whitespace", index_option="basic")
    builder.add_integer_field("year", fast=True)
    builder.add_integer_field("key", indexed=True, fast=True)
    builder.add_bytes_field("copy", stored=True)
    return builder.build()


def keys_file(build: Build) -> Path:
    return build.search / "keys"


def read_keys(build: Build) -> "array[int]":
    """Per paper, in the order of the models, a checksum of all that is indexed of it."""
    return array("q", keys_file(build).read_bytes())
