// One author
// An author's name, its spellings in the sources, and the number of papers.
// $author (author): The author.
MATCH (a:Author {id: $author})<-[:WRITTEN_BY]-(:Paper)
WITH a, count(*) AS papers
RETURN a.id AS id, a.name AS name, a.spellings AS spellings, papers
