// Authors in brief
// Each author's name, its spellings in the sources, and the number of papers.
// $authors (authors): The authors.
MATCH (a:Author)<-[:WRITTEN_BY]-(:Paper) WHERE a.id IN $authors
WITH a, count(*) AS papers
RETURN a.id AS id, a.name AS name, a.spellings AS spellings, papers
ORDER BY id
