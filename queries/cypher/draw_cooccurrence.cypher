// Draw keywords that occur together
// The commonest keywords, and the papers that have most of them.
// $k (number) = 6: How many of each.
MATCH (p:Paper /* selected */)
MATCH (p)-[h:HAS_KEYWORD]->(w) WHERE h.kg_position IS NOT NULL
WITH w.name AS name, collect(p.id) AS papers, count(*) AS uses
ORDER BY uses DESC, name LIMIT $k
UNWIND papers AS id
WITH id, collect(name) AS names, count(*) AS together
ORDER BY together DESC, id LIMIT $k
MATCH (paper:Paper {id: id})-[link:HAS_KEYWORD]->(keyword)
WHERE together > 1 AND link.kg_position IS NOT NULL AND keyword.name IN names
RETURN paper, link, keyword
ORDER BY paper.id, keyword.name
