"""Pictures and web pages of a library. They get everything from `kg.queries.Library`."""
