// Papers in brief
// Title, authors and gist of some papers.
// $papers (papers): The papers.
MATCH (q:Paper) WHERE q.id IN $papers
RETURN q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue, q.gist AS gist
ORDER BY id
