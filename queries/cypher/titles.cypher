// All titles
// Every paper's id and title.
MATCH (p:Paper /* selected */) WHERE p.folded IS NOT NULL
RETURN p.id AS id, p.title AS title, p.year AS year, p.folded AS folded
ORDER BY id
