// Draw an author's circle
// An author's most central papers, each with its first six authors.
// $author (author): The author.
// $k (number) = 8: How many papers.
MATCH (:Author {id: $author})<-[:WRITTEN_BY]-(paper:Paper)
WITH paper ORDER BY paper.centrality DESC, paper.id LIMIT $k
MATCH (paper)-[link:WRITTEN_BY]->(author:Author)
WITH paper, link, author WHERE link.position <= 6 OR author.id = $author
RETURN paper, link, author
ORDER BY paper.id, link.position, author.id
