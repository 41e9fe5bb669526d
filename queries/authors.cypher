// Most prolific authors
// Authors by their number of papers in the library.
// $k (number) = 20: How many.
MATCH (:Paper)-[:WRITTEN_BY]->(a:Author)
RETURN a.id AS id, a.name AS name, count(*) AS papers
ORDER BY papers DESC, id LIMIT $k
