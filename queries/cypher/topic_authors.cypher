// A topic's authors
// Authors by the sum of the topic's weight in their papers.
// $topic (topic): The topic.
// $k (number) = 10: How many.
MATCH (p:Paper /* selected */)-[h:HAS_TOPIC]->(:Topic {id: $topic}) WHERE h.weight >= 0.1
MATCH (p)-[:WRITTEN_BY]->(a:Author)
RETURN a.id AS id, a.name AS name, count(*) AS papers, round(sum(h.weight), 4) AS weight
ORDER BY weight DESC, id LIMIT $k
