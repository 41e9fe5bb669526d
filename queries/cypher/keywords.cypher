// Keywords
// The sources' keywords by their number of papers, with the mean year of those.
// $k (number) = 20: How many.
MATCH (p:Paper /* selected */)
// By the property and not by the label, since your own nodes and relationships may have the same names.
MATCH (p)-[h:HAS_KEYWORD]->(w) WHERE h.kg_position IS NOT NULL
WITH w.name AS keyword, count(*) AS papers, sum(p.year) AS years, count(p.year) AS dated
// Not by `avg`, whose last digit differs between the engines.
RETURN papers, keyword, CASE WHEN dated > 0 THEN round(10.0 * years / dated, 0) / 10 END AS mean_year
ORDER BY papers DESC, keyword LIMIT $k
