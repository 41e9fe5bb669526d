// Citations of a paper
// The papers of the library that it cites, and those that cite it.
// $papers (papers): The papers.
MATCH (p:Paper)-[:CITES]-(q:Paper) WHERE p.id IN $papers
WITH p, q, count(*) AS links
OPTIONAL MATCH (p)-[c:CITES]->(q)
WITH p, q, links, count(c) AS outgoing
UNWIND ['cites', 'cited_by'] AS direction
WITH p, q, direction, CASE WHEN direction = 'cites' THEN outgoing ELSE links - outgoing END AS found
WHERE found > 0
RETURN direction, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue, p.id AS paper
ORDER BY paper, direction DESC, id
