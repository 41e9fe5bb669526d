// Co-authors
// The people that an author has written with, by their number of joint papers.
// $authors (authors): The authors.
// $k (number) = 10: How many rows in all.
MATCH (a:Author)<-[:WRITTEN_BY]-(:Paper)-[:WRITTEN_BY]->(b:Author) WHERE a.id IN $authors AND b.id <> a.id
RETURN b.id AS id, b.name AS name, count(*) AS papers, a.id AS author
ORDER BY papers DESC, id, author LIMIT $k
