// Chains between two papers
// The strongest chain of one, two and three steps. `kg path` finds the strongest of any length.
// $paper (paper): The first paper.
// $other (paper): The last.
MATCH (:Paper {id: $paper})-[a:SIMILAR_TO {model: 'combined'}]-(:Paper {id: $other})
RETURN 1 AS steps, a.weight AS strength, '' AS through, '' AS then_through
ORDER BY strength DESC LIMIT 1
UNION ALL
MATCH (:Paper {id: $paper})-[a:SIMILAR_TO {model: 'combined'}]-(x:Paper)
MATCH (:Paper {id: $other})-[b:SIMILAR_TO {model: 'combined'}]-(x)
RETURN 2 AS steps, round(a.weight * b.weight + 1e-12, 6) AS strength, x.title AS through, '' AS then_through
ORDER BY strength DESC, through LIMIT 1
UNION ALL
MATCH (:Paper {id: $paper})-[a:SIMILAR_TO {model: 'combined'}]-(x:Paper) WHERE x.id <> $other
MATCH (:Paper {id: $other})-[c:SIMILAR_TO {model: 'combined'}]-(y:Paper) WHERE y.id <> $paper
MATCH (x)-[b:SIMILAR_TO {model: 'combined'}]-(y)
RETURN 3 AS steps, round(a.weight * b.weight * c.weight + 1e-12, 6) AS strength,
  x.title AS through, y.title AS then_through
ORDER BY strength DESC, through, then_through LIMIT 1
