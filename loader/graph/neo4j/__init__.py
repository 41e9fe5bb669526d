"""The Neo4j client: finds a library's servers, writes a build to them, and asks them."""
