// Papers in brief
// Title, authors and gist of some papers.
// $papers (papers): The papers.
// By way of the details, so that the embedded engine reads only these papers' fields and not whole columns.
MATCH (q:Paper)-[:HAS_DETAILS]->(d:PaperDetails) WHERE d.id IN $papers
RETURN q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue, q.gist AS gist
ORDER BY id
