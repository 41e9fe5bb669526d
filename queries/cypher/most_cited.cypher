// Most cited papers
// The papers that others in the library cite most. Filters narrow the papers that are listed; `builds_on` narrows those that cite.
// $k (number) = 20: How many.
MATCH (q:Paper /* selected */)
WITH q, COUNT { MATCH (q)<-[:CITES]-(:Paper) } AS citations
WHERE citations > 0 AND q.centrality IS NOT NULL
RETURN citations, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY citations DESC, id LIMIT $k
