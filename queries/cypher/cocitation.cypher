// Works that are cited together
// Co-citation: pairs of works, by the number of papers that cite both.
// $works (text) = "all": all, held for the library's papers, or missing for the works that it lacks.
// $among (number) = 500: How many of the most cited works to pair.
// $k (number) = 20: How many pairs.
MATCH (p:Paper /* selected */) WHERE p.centrality IS NOT NULL
MATCH (p)-[:CITES|REFERS_TO]->(w)
WHERE (w.centrality IS NOT NULL AND $works IN ['all', 'held'])
  OR (w.reference IS NOT NULL AND $works IN ['all', 'missing'])
WITH w.id AS id, w.title AS title, collect(p.id) AS papers, count(*) AS citations
ORDER BY citations DESC, id LIMIT $among
UNWIND papers AS paper
WITH paper, collect({id: id, title: title}) AS works
UNWIND works AS one
UNWIND works AS two
WITH one, two WHERE one.id < two.id
RETURN count(*) AS papers, one.id AS work, one.title AS title, two.id AS other, two.title AS other_title
ORDER BY papers DESC, work, other LIMIT $k
