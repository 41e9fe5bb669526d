// An author's papers
// Newest first.
// $author (author): The author.
MATCH (q:Paper)-[:WRITTEN_BY]->(:Author {id: $author})
RETURN q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY coalesce(year, 0) DESC, id
