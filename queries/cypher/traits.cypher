// What papers can have in common
// The top words, authors and cited works of some papers. `kg similar` finds its reasons here.
// $papers (papers): The papers.
MATCH (p:Paper)-[h:HAS_WORD|WRITTEN_BY|CITES|REFERS_TO]->(x) WHERE p.id IN $papers
WITH p, h, x, CASE
    WHEN x.centrality IS NOT NULL THEN 'paper'
    WHEN x.reference IS NOT NULL THEN 'work'
    WHEN h.position IS NOT NULL THEN 'author'
    WHEN h.weight IS NOT NULL THEN 'phrase'
  END AS kind
WHERE kind IS NOT NULL
RETURN p.id AS paper, kind, coalesce(x.id, x.name) AS key, coalesce(x.name, x.title, x.reference) AS name,
  coalesce(h.weight, 1.0) AS weight
ORDER BY paper, kind, key
