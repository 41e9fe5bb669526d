// Why two papers are alike
// The top words, authors and cited works that two papers share, strongest first within each kind.
// $paper (paper): One paper.
// $other (paper): The other.
MATCH (p:Paper {id: $paper})-[a:HAS_WORD|WRITTEN_BY|CITES|REFERS_TO]->(x),
  (q:Paper {id: $other})-[b:HAS_WORD|WRITTEN_BY|CITES|REFERS_TO]->(x)
WHERE p.id <> q.id
RETURN CASE WHEN a.position IS NOT NULL THEN 'author' WHEN a.weight IS NULL THEN 'reference' ELSE 'phrase' END AS kind,
  coalesce(x.name, x.title, x.reference) AS shared, coalesce(round(a.weight * b.weight + 1e-9, 5), 1.0) AS weight
ORDER BY kind, weight DESC, shared
