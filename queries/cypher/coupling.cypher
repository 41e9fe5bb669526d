// Papers that cite the same works
// Bibliographic coupling: pairs of papers, by the number of references that they share.
// $among (number) = 1000: How many papers to pair: those that share most references with all others.
// $k (number) = 20: How many pairs.
MATCH (p:Paper /* selected */) WHERE p.centrality IS NOT NULL
MATCH (p)-[:CITES|REFERS_TO]->(w) WHERE w.centrality IS NOT NULL OR w.reference IS NOT NULL
WITH w.id AS work, collect(p.id) AS citing, count(*) AS citations WHERE citations > 1
UNWIND citing AS id
WITH id, collect(work) AS works, sum(citations - 1) AS strength
ORDER BY strength DESC, id LIMIT $among
UNWIND works AS work
WITH work, collect(id) AS citing
UNWIND citing AS paper
UNWIND citing AS other
WITH paper, other WHERE paper < other
WITH paper, other, count(*) AS shared
ORDER BY shared DESC, paper, other LIMIT $k
// One at a time, or the embedded engine would go through all pairs of papers.
MATCH (one:Paper {id: paper})
WITH shared, paper, one.title AS title, other
MATCH (two:Paper {id: other})
RETURN shared, paper, title, other, two.title AS other_title
ORDER BY shared DESC, paper, other
