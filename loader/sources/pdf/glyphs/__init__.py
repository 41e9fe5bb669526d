"""A page's characters and their positions, from PDFium or pdfminer.six."""
