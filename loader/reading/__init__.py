"""Finding files and getting their records into the library."""
