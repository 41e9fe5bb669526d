// Authors of a paper's neighbours
// The authors of its 20 nearest papers, without its own authors and their co-authors.
// To find reviewers, use `kg experts`, which weighs the whole library.
// $paper (paper): The paper.
// $k (number) = 10: How many.
MATCH (:Paper {id: $paper})-[s:SIMILAR_TO]->(:Paper)-[:WRITTEN_BY]->(a:Author)
WITH s, a WHERE s.model = 'combined'
WITH a, count(*) AS papers, round(sum(s.weight), 4) AS score
WHERE NOT EXISTS { MATCH (:Paper {id: $paper})-[:WRITTEN_BY]->(a) }
  AND NOT EXISTS { MATCH (:Paper {id: $paper})-[:WRITTEN_BY]->(:Author)<-[:WRITTEN_BY]-(:Paper)-[:WRITTEN_BY]->(a) }
RETURN a.id AS id, a.name AS author, papers, score
ORDER BY score DESC, id LIMIT $k
