// Keywords that occur together
// Pairs of keywords, by the number of papers that have both.
// $among (number) = 100: How many of the commonest keywords to pair.
// $k (number) = 20: How many pairs.
MATCH (p:Paper /* selected */)
MATCH (p)-[h:HAS_KEYWORD]->(w) WHERE h.kg_position IS NOT NULL
WITH w.name AS keyword, collect(p.id) AS papers, count(*) AS uses
ORDER BY uses DESC, keyword LIMIT $among
UNWIND papers AS paper
WITH paper, collect(keyword) AS keywords
UNWIND keywords AS keyword
UNWIND keywords AS other
WITH keyword, other WHERE keyword < other
RETURN count(*) AS papers, keyword, other
ORDER BY papers DESC, keyword, other LIMIT $k
