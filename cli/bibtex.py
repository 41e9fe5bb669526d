"""The name under which the manual of 0.1.0 gives `to_bibtex`."""

from kg.queries.exports.bibtex import to_bibtex as to_bibtex
