// Citations of a paper
// The papers of the library that it cites, and those that cite it.
// $paper (paper): The paper.
MATCH (:Paper {id: $paper})-[:CITES]-(q:Paper)
WITH q, count(*) AS links
OPTIONAL MATCH (:Paper {id: $paper})-[c:CITES]->(q)
WITH q, links, count(c) AS outgoing
UNWIND ['cites', 'cited_by'] AS direction
WITH q, direction, CASE WHEN direction = 'cites' THEN outgoing ELSE links - outgoing END AS found
WHERE found > 0
RETURN direction, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY direction DESC, id
