// Experts for a paper
// The authors of its 20 nearest papers, without its own authors and their co-authors.
// `kg experts` also takes texts and files, and weighs the whole library.
// $paper (paper): The paper.
// $k (number) = 10: How many.
MATCH (p:Paper {id: $paper})
OPTIONAL MATCH (p)-[:WRITTEN_BY]->(own:Author)
OPTIONAL MATCH (own)<-[:WRITTEN_BY]-(joint:Paper)
OPTIONAL MATCH (joint)-[:WRITTEN_BY]->(c:Author)
WITH collect(DISTINCT coalesce(c.id, '')) AS conflicts
MATCH (:Paper {id: $paper})-[s:SIMILAR_TO {model: 'combined'}]->(:Paper)-[:WRITTEN_BY]->(a:Author)
WHERE NOT a.id IN conflicts
RETURN a.id AS id, a.name AS author, count(*) AS papers, round(sum(s.weight), 4) AS score
ORDER BY score DESC, id LIMIT $k
