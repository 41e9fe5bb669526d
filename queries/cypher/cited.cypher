// Most cited works, held or not
// What your papers cite most. Only a work that the library lacks has a reference.
// $k (number) = 20: How many.
MATCH (p:Paper /* selected */) WHERE p.centrality IS NOT NULL
MATCH (p)-[:CITES|REFERS_TO]->(w) WHERE w.centrality IS NOT NULL OR w.reference IS NOT NULL
RETURN count(*) AS citations, w.id AS id, w.title AS title, w.year AS year, w.reference AS reference
ORDER BY citations DESC, id LIMIT $k
