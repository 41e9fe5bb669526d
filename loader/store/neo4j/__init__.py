"""Neo4j: a server that the user names, or a local one that kg runs for a library."""
