"""A reader for each format, other than PDF, in which a file is one paper or one draft."""
