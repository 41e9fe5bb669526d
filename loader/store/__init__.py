"""The library folder, the graph schema and one module per engine."""
