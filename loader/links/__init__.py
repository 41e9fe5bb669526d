"""Records become papers, authors and citations. `link.py` runs the three steps."""
