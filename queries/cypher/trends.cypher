// Rising and falling topics
// The yearly change in each LDA topic's share of the papers, by least squares. Rising topics come first.
// $first_year (number) = 0: From this year.
// $last_year (number) = 9999: Up to this year.
MATCH (p:Paper /* selected */) WHERE p.year >= $first_year AND p.year <= $last_year AND p.centrality IS NOT NULL
WITH count(*) AS papers, avg(p.year - 2000.0) AS middle, avg((p.year - 2000.0) * (p.year - 2000.0)) AS squares
WITH papers, middle, squares - middle * middle AS variance
WHERE variance > 1e-6
MATCH (q:Paper /* selected */)-[h:HAS_TOPIC]->(t:Topic {model: 'lda'}) WHERE q.year >= $first_year AND q.year <= $last_year
WITH t.number AS number, papers, middle, variance, sum(h.weight) AS total, sum(h.weight * (q.year - 2000.0)) AS moment
MATCH (t:Topic {model: 'lda'}) WHERE t.number = number
// Adding 0.0 turns -0.0, which the engines sort differently, into 0.0.
RETURN t.id AS id, t.name AS name, round(total / papers + 1e-9, 4) AS share,
  round((moment - total * middle) / papers / variance + 1e-9, 5) + 0.0 AS change
ORDER BY change DESC, id
