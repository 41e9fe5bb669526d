// Co-authors
// The people that an author has written with, by their number of joint papers.
// $author (author): The author.
// $k (number) = 10: How many.
MATCH (:Author {id: $author})<-[:WRITTEN_BY]-(:Paper)-[:WRITTEN_BY]->(b:Author) WHERE b.id <> $author
RETURN b.id AS id, b.name AS name, count(*) AS papers
ORDER BY papers DESC, id LIMIT $k
