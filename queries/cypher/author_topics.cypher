// An author's topics
// LDA topics by the sum of their weight in the author's papers.
// $authors (authors): The authors.
// $k (number) = 10: How many rows in all.
MATCH (a:Author)<-[:WRITTEN_BY]-(:Paper)-[h:HAS_TOPIC]->(t:Topic) WHERE a.id IN $authors
WITH a, h, t WHERE t.model = 'lda' AND h.weight >= 0.05
RETURN t.model AS model, t.id AS id, t.name AS name, round(sum(h.weight), 4) AS weight, a.id AS author
ORDER BY weight DESC, id, author LIMIT $k
