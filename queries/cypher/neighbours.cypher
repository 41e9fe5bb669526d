// Neighbours under every model
// All stored neighbours of a paper, model by model.
// $papers (papers): The papers.
MATCH (p:Paper)-[s:SIMILAR_TO]->(q:Paper) WHERE p.id IN $papers
WITH p, s, q WHERE s.rank IS NOT NULL
RETURN s.model AS model, s.rank AS rank, s.weight AS weight,
  q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue, p.id AS paper
ORDER BY paper, model, rank, id
