// Draw a paper's citations
// A paper with what it cites and what cites it: the library's most central papers first, then works that it lacks.
// $paper (paper): The paper.
// $k (number) = 20: How many.
MATCH (paper:Paper {id: $paper})
OPTIONAL MATCH (:Paper {id: $paper})-[link:CITES|REFERS_TO]-(work)
RETURN paper, link, work
ORDER BY coalesce(work.centrality, 0.0) DESC, work.id LIMIT $k
