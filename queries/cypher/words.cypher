// A paper's top words
// The words and phrases with the highest TF-IDF weight in a paper.
// $paper (paper): The paper.
// $k (number) = 100: How many.
MATCH (:Paper {id: $paper})-[h:HAS_WORD]->(w:Word)
WITH h, w WHERE h.weight IS NOT NULL
RETURN w.name AS word, h.weight AS weight
ORDER BY weight DESC, word LIMIT $k
