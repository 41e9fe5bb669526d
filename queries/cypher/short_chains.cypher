// Short chains between two papers
// The strongest chain of one, two and three similarities. `kg path` takes any length, and citations too.
// A chain is weaker than its weakest step: 1/strength² is the sum of 1/weight².
// $paper (paper): The first paper.
// $other (paper): The last.
MATCH (:Paper {id: $paper})-[a:SIMILAR_TO]-(x:Paper)-[b:SIMILAR_TO]-(y:Paper)-[c:SIMILAR_TO]-(:Paper {id: $other})
WITH a, b, c, x, y
WHERE a.model = 'combined' AND b.model = 'combined' AND c.model = 'combined' AND x.id <> $other AND y.id <> $paper
WITH round(1 / sqrt(1 / (a.weight * a.weight) + 1 / (b.weight * b.weight) + 1 / (c.weight * c.weight)), 6) AS strength,
  x.title AS x_title, y.title AS y_title
ORDER BY strength DESC, x_title, y_title LIMIT 1
// Aggregates leave one row, also when there is no such chain.
WITH max(strength) AS three, max(x_title) AS first, max(y_title) AS second
OPTIONAL MATCH (:Paper {id: $paper})-[a:SIMILAR_TO]-(x:Paper)-[b:SIMILAR_TO]-(:Paper {id: $other})
WITH three, first, second, x.title AS middle,
  CASE WHEN a.model = 'combined' AND b.model = 'combined'
    THEN round(1 / sqrt(1 / (a.weight * a.weight) + 1 / (b.weight * b.weight)), 6) ELSE 0.0 END AS two
ORDER BY two DESC, middle LIMIT 1
OPTIONAL MATCH (:Paper {id: $paper})-[a:SIMILAR_TO]-(:Paper {id: $other})
WITH three, first, second, middle, two, CASE WHEN a.model = 'combined' THEN a.weight ELSE 0.0 END AS one
ORDER BY one DESC LIMIT 1
UNWIND [
  {steps: 1, strength: one, through: '', then_through: ''},
  {steps: 2, strength: two, through: middle, then_through: ''},
  {steps: 3, strength: three, through: first, then_through: second}
] AS chain
WITH chain WHERE CASE WHEN $paper = $other THEN false ELSE chain.strength > 0 END
RETURN chain.steps AS steps, chain.strength AS strength, chain.through AS through, chain.then_through AS then_through
ORDER BY steps
