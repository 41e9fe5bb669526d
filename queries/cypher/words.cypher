// A paper's top words
// The words and phrases with the highest TF-IDF weight in a paper.
// $papers (papers): The papers.
// $k (number) = 100: How many rows in all.
MATCH (p:Paper)-[h:HAS_WORD]->(w:Word) WHERE p.id IN $papers
WITH p, h, w WHERE h.weight IS NOT NULL
RETURN w.name AS word, h.weight AS weight, p.id AS paper
ORDER BY weight DESC, word, paper LIMIT $k
