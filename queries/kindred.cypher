// Kindred authors
// People whose papers are near an author's, and who have not written with them.
// $author (author): The author.
// $k (number) = 10: How many.
MATCH (:Author {id: $author})<-[:WRITTEN_BY]-(:Paper)-[:WRITTEN_BY]->(c:Author)
WITH collect(DISTINCT c.id) + [$author] AS circle
MATCH (:Author {id: $author})<-[:WRITTEN_BY]-(:Paper)-[s:SIMILAR_TO {model: 'combined'}]->(q:Paper)
MATCH (q)-[:WRITTEN_BY]->(b:Author) WHERE NOT b.id IN circle
RETURN b.id AS id, b.name AS name, count(DISTINCT q.id) AS papers, round(sum(s.weight), 4) AS weight
ORDER BY weight DESC, id LIMIT $k
