// Papers about a word
// The papers that have a word or phrase among their top words.
// $word (word): The word, as the graph spells it.
// $k (number) = 20: How many.
MATCH (q:Paper /* selected */)-[h:HAS_WORD]->(:Word {name: $word})
WITH q, h WHERE h.weight IS NOT NULL
RETURN h.weight AS weight, q.id AS id, q.title AS title, q.authors AS authors, q.year AS year, q.venue AS venue
ORDER BY weight DESC, id LIMIT $k
