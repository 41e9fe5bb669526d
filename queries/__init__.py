"""Asking a library: `Library` for Python, and a `.cypher` file for each question that the graph can answer."""

from kg.queries.filters import Filters
from kg.queries.library import Library
from kg.queries.lookup import Id, Key

__all__ = ["Filters", "Id", "Key", "Library"]
