"""The property graph: its schema, its tables, and the engines that answer Cypher over them."""
