"""Reading a paper from a PDF: glyphs become rows, and rows become a header, paragraphs and references."""
