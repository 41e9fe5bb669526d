"""Files become records. `formats.py` picks the reader, and the other modules here serve all readers."""
