// Most prolific authors
// Authors by their number of papers in the library.
// $k (number) = 20: How many.
MATCH (a:Author) WHERE a.folded IS NOT NULL
RETURN a.id AS id, a.name AS name, COUNT { MATCH (a)<-[:WRITTEN_BY]-(:Paper) } AS papers
ORDER BY papers DESC, id LIMIT $k
