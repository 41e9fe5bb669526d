// Why two papers are alike
// The top words, authors and cited works that two papers share, strongest first within each kind.
// $paper (paper): One paper.
// $other (paper): The other.
MATCH (:Paper {id: $paper})-[a:HAS_WORD]->(w:Word)<-[b:HAS_WORD]-(:Paper {id: $other})
RETURN 'phrase' AS kind, w.name AS shared, round(a.weight * b.weight + 1e-9, 5) AS weight
ORDER BY weight DESC, shared LIMIT 20
UNION ALL
MATCH (:Paper {id: $paper})-[:WRITTEN_BY]->(a:Author)<-[:WRITTEN_BY]-(:Paper {id: $other})
RETURN 'author' AS kind, a.name AS shared, 1.0 AS weight ORDER BY shared
UNION ALL
MATCH (:Paper {id: $paper})-[:CITES]->(c:Paper)<-[:CITES]-(:Paper {id: $other})
RETURN 'reference' AS kind, c.title AS shared, 1.0 AS weight ORDER BY shared
UNION ALL
MATCH (:Paper {id: $paper})-[:REFERS_TO]->(c:CitedWork)<-[:REFERS_TO]-(:Paper {id: $other})
RETURN 'reference' AS kind, coalesce(c.title, c.reference) AS shared, 1.0 AS weight ORDER BY shared
