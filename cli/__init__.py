"""The `kg` command. Each command opens the library, calls one method and prints."""
