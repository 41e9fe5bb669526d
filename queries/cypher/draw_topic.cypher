// Draw a topic
// A topic with its strongest words, and the papers in which it weighs most.
// $topic (topic): The topic.
// $k (number) = 8: How many of each.
MATCH (:Topic {id: $topic})-[h:HAS_WORD]->(w:Word)
WITH h, w ORDER BY h.weight DESC, w.name LIMIT $k
WITH collect(h) AS word_links, collect(w) AS words
MATCH (paper:Paper)-[link:HAS_TOPIC]->(topic:Topic {id: $topic})
RETURN topic, link, paper, word_links, words
ORDER BY link.weight DESC, paper.id LIMIT $k
