// A topic's papers
// The papers in which a topic weighs most.
// $topic (topic): The topic.
// $k (number) = 10: How many.
MATCH (q:Paper /* selected */)-[h:HAS_TOPIC]->(:Topic {id: $topic})
WHERE h.weight > 0
RETURN h.weight AS weight, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY weight DESC, id LIMIT $k
