// Most cited works that the library lacks
// What your papers cite most and you do not hold. Filters narrow the papers that cite.
// $k (number) = 20: How many.
MATCH (p:Paper /* selected */)-[:REFERS_TO]->(w:CitedWork)
WITH w, count(*) AS citations
RETURN citations, w.title AS title, w.year AS year, w.reference AS reference
ORDER BY citations DESC, reference LIMIT $k
