"""From the library's records to a build: models, neighbours and graph tables."""
