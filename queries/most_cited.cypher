// Most cited papers
// The papers that others in the library cite most.
// $k (number) = 20: How many.
MATCH (:Paper)-[:CITES]->(q:Paper)
WITH q, count(*) AS citations
RETURN citations, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY citations DESC, id LIMIT $k
