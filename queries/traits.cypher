// What papers can have in common
// The top words, authors and cited works of some papers. `kg similar` finds its reasons here.
// $papers (papers): The papers.
MATCH (p:Paper)-[h:HAS_WORD]->(w:Word) WHERE p.id IN $papers
RETURN p.id AS paper, 'phrase' AS kind, w.name AS key, w.name AS name, h.weight AS weight ORDER BY paper, key
UNION ALL
MATCH (p:Paper)-[:WRITTEN_BY]->(a:Author) WHERE p.id IN $papers
RETURN p.id AS paper, 'author' AS kind, a.id AS key, a.name AS name, 1.0 AS weight ORDER BY paper, key
UNION ALL
MATCH (p:Paper)-[:CITES]->(c:Paper) WHERE p.id IN $papers
RETURN p.id AS paper, 'paper' AS kind, c.id AS key, c.title AS name, 1.0 AS weight ORDER BY paper, key
UNION ALL
MATCH (p:Paper)-[:REFERS_TO]->(c:CitedWork) WHERE p.id IN $papers
RETURN p.id AS paper, 'work' AS kind, c.id AS key, coalesce(c.title, c.reference) AS name, 1.0 AS weight
ORDER BY paper, key
