// What a selection builds on
// The papers of the library that the selected ones cite most. `missing` gives the works that it lacks.
// $k (number) = 20: How many.
MATCH (p:Paper /* selected */)-[:CITES]->(q:Paper)
WITH q, count(*) AS citations WHERE q.centrality IS NOT NULL
RETURN citations, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY citations DESC, id LIMIT $k
