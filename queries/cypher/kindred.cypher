// Kindred authors
// People whose papers are near an author's, and who have not written with them.
// $authors (authors): The authors.
// $k (number) = 10: How many rows in all.
MATCH (a:Author)<-[:WRITTEN_BY]-(:Paper)-[s:SIMILAR_TO]->(q:Paper) WHERE a.id IN $authors
WITH a.id AS author, s, q WHERE s.model = 'combined'
WITH author, q.id AS near, sum(s.weight) AS total
MATCH (p:Paper)-[:WRITTEN_BY]->(b:Author) WHERE p.id = near
WITH author, b.id AS id, b.name AS name, count(*) AS papers, round(sum(total), 4) AS weight
// The embedded engine takes half as long again over NOT EXISTS.
OPTIONAL MATCH (own:Author)<-[:WRITTEN_BY]-(:Paper)-[:WRITTEN_BY]->(c:Author)
WHERE own.id IN $authors AND own.id = author AND c.id = id
WITH author, id, name, papers, weight, c.id AS joint WHERE joint IS NULL AND id <> author
RETURN id, name, papers, weight, author
ORDER BY weight DESC, id, author LIMIT $k
