"""The Neo4j server that `kg neo4j start` downloads, fills and runs."""
