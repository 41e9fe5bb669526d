// Citations of a paper
// The papers of the library that it cites, and those that cite it.
// $paper (paper): The paper.
MATCH (:Paper {id: $paper})-[:CITES]->(q:Paper)
RETURN 'cites' AS direction, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue ORDER BY id
UNION ALL
MATCH (:Paper {id: $paper})<-[:CITES]-(q:Paper)
RETURN 'cited_by' AS direction, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue ORDER BY id
