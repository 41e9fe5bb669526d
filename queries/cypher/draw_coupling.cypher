// Draw papers that cite the same works
// The papers that share most references with all others, and the works that most of them cite.
// $k (number) = 6: How many of each.
MATCH (p:Paper /* selected */) WHERE p.centrality IS NOT NULL
MATCH (p)-[:CITES|REFERS_TO]->(w) WHERE w.centrality IS NOT NULL OR w.reference IS NOT NULL
WITH w.id AS cited, collect(p.id) AS citing, count(*) AS citations WHERE citations > 1
UNWIND citing AS id
WITH id, collect(cited) AS works, sum(citations - 1) AS strength
ORDER BY strength DESC, id LIMIT $k
UNWIND works AS cited
WITH cited, collect(id) AS citing, count(*) AS together
ORDER BY together DESC, cited LIMIT $k
UNWIND citing AS id
MATCH (paper:Paper {id: id})-[link:CITES|REFERS_TO]->(work) WHERE together > 1 AND work.id = cited
RETURN paper, link, work
ORDER BY paper.id, work.id
