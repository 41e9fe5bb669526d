"""The paragraphs and the reference list."""
