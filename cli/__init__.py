"""The `kg` command, its output formats, pictures and pages."""
