// Draw a paper's neighbours
// A paper and its nearest papers under one model.
// $paper (paper): The paper.
// $model (text) = "combined": combined, tfidf, lsi, lda or embedding.
// $k (number) = 8: How many.
MATCH (paper:Paper {id: $paper})-[link:SIMILAR_TO]->(neighbour:Paper)
WHERE link.model IN [$model]
RETURN paper, link, neighbour
ORDER BY link.rank LIMIT $k
