// Similar papers
// A paper's nearest papers under one model.
// $paper (paper): The paper.
// $model (text) = "combined": combined, tfidf, lsi, lda or embedding.
// $k (number) = 10: How many, up to the 20 that are stored.
MATCH (:Paper {id: $paper})-[s:SIMILAR_TO]->(q:Paper)
// With = in place of IN, the embedded engine may read every edge.
WHERE s.model IN [$model]
RETURN s.rank AS rank, s.weight AS weight,
  q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue, q.gist AS gist
ORDER BY rank LIMIT $k
