"""A page's glyphs as rows of text in reading order."""
