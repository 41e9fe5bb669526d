// Kindred authors
// People whose papers are near an author's, and who have not written with them.
// $authors (authors): The authors.
// $k (number) = 10: How many rows in all.
MATCH (a:Author)<-[:WRITTEN_BY]-(:Paper)-[s:SIMILAR_TO]->(q:Paper) WHERE a.id IN $authors
WITH a, s, q WHERE s.model = 'combined'
MATCH (q)-[:WRITTEN_BY]->(b:Author)
// In two steps, since the embedded engine loses an aggregate that follows count(DISTINCT).
WITH a, b, q.id AS near, sum(s.weight) AS total
WITH a, b, count(*) AS papers, round(sum(total), 4) AS weight
WHERE a.id <> b.id AND NOT EXISTS { MATCH (a)<-[:WRITTEN_BY]-(:Paper)-[:WRITTEN_BY]->(b) }
RETURN b.id AS id, b.name AS name, papers, weight, a.id AS author
ORDER BY weight DESC, id, author LIMIT $k
