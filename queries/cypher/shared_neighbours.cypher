// Neighbours of several papers
// The papers among their stored 20 nearest, by mean weight. `kg similar` with several papers scores the whole library.
// $papers (papers): The papers.
// $k (number) = 10: How many.
MATCH (p:Paper)-[s:SIMILAR_TO]->(q:Paper) WHERE p.id IN $papers
WITH s, q WHERE s.model = 'combined' AND NOT q.id IN $papers
WITH q, count(*) AS near, sum(s.weight) AS total
RETURN round(total / size($papers) + 1e-9, 4) AS weight, near,
  q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY weight DESC, id LIMIT $k
