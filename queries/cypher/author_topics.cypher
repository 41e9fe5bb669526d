// An author's topics
// LDA topics by the sum of their weight in the author's papers.
// $author (author): The author.
// $k (number) = 10: How many.
MATCH (:Author {id: $author})<-[:WRITTEN_BY]-(:Paper)-[h:HAS_TOPIC]->(t:Topic {model: 'lda'})
WHERE h.weight >= 0.05
RETURN t.model AS model, t.id AS id, t.name AS name, round(sum(h.weight), 4) AS weight
ORDER BY weight DESC, id LIMIT $k
