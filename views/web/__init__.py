"""The pages of a library, served live or written as a static site."""
