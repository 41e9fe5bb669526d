"""The title, authors, abstract, keywords and imprint of a first page."""
