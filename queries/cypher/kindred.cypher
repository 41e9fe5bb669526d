// Kindred authors
// People whose papers are near an author's, and who have not written with them.
// $author (author): The author.
// $k (number) = 10: How many.
MATCH (:Author {id: $author})<-[:WRITTEN_BY]-(:Paper)-[:WRITTEN_BY]->(c:Author)
WITH collect(DISTINCT c.id) AS coauthors
WITH coauthors + [$author] AS circle
MATCH (:Author {id: $author})<-[:WRITTEN_BY]-(:Paper)-[s:SIMILAR_TO]->(q:Paper)
WITH circle, s, q WHERE s.model = 'combined'
MATCH (q)-[:WRITTEN_BY]->(b:Author) WHERE NOT b.id IN circle
// In two steps, since the embedded engine loses an aggregate that follows count(DISTINCT).
WITH b.id AS id, b.name AS name, q.id AS near, sum(s.weight) AS total
RETURN id, name, count(*) AS papers, round(sum(total), 4) AS weight
ORDER BY weight DESC, id LIMIT $k
