// A paper's community
// The most central papers of the community that a paper belongs to.
// $paper (paper): The paper.
// $k (number) = 20: How many.
MATCH (p:Paper {id: $paper}), (q:Paper) WHERE q.community = p.community
RETURN q.centrality AS centrality, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY centrality DESC, id LIMIT $k
