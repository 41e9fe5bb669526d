// Most prolific authors
// Authors by their number of papers in the library.
// $k (number) = 20: How many.
MATCH (p:Paper /* selected */)-[:WRITTEN_BY]->(a:Author)
WITH a, count(*) AS papers WHERE a.folded IS NOT NULL
RETURN a.id AS id, a.name AS name, papers
ORDER BY papers DESC, id LIMIT $k
