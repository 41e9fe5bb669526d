// Draw works that are cited together
// The most cited works, held or not, and the papers that cite most of them.
// $k (number) = 6: How many of each.
MATCH (p:Paper /* selected */) WHERE p.centrality IS NOT NULL
MATCH (p)-[:CITES|REFERS_TO]->(w) WHERE w.centrality IS NOT NULL OR w.reference IS NOT NULL
WITH w.id AS cited, collect(p.id) AS papers, count(*) AS citations
ORDER BY citations DESC, cited LIMIT $k
UNWIND papers AS id
WITH id, collect(cited) AS works, count(*) AS together
ORDER BY together DESC, id LIMIT $k
MATCH (paper:Paper {id: id})-[link:CITES|REFERS_TO]->(work) WHERE together > 1 AND work.id IN works
RETURN paper, link, work
ORDER BY paper.id, work.id
