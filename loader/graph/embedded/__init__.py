"""The embedded engine, Kuzu. Its file is written once with COPY, and then only read."""
