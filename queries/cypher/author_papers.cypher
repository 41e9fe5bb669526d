// An author's papers
// Newest first.
// $authors (authors): The authors.
MATCH (q:Paper /* selected */)-[:WRITTEN_BY]->(a:Author) WHERE a.id IN $authors
RETURN q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue, a.id AS author
ORDER BY coalesce(year, 0) DESC, id, author
