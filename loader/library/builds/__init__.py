"""A build: the links and models that one load derives from the archive and the corrections."""
