// Most central papers
// By PageRank along similarities and citations. The average paper has 1.
// $k (number) = 20: How many.
MATCH (q:Paper /* selected */) WHERE q.centrality IS NOT NULL
RETURN q.centrality AS centrality, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY centrality DESC, id LIMIT $k
