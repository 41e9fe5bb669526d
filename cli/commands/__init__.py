"""A file per group of commands, named after them."""
