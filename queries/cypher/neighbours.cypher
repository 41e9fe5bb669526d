// Neighbours under every model
// All stored neighbours of a paper, model by model.
// $paper (paper): The paper.
MATCH (:Paper {id: $paper})-[s:SIMILAR_TO]->(q:Paper)
WITH s, q WHERE s.rank IS NOT NULL
RETURN s.model AS model, s.rank AS rank, s.weight AS weight,
  q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY model, rank, id
