// A paper's topics
// Its strongest LDA topics and LSI dimensions.
// $paper (paper): The paper.
MATCH (:Paper {id: $paper})-[h:HAS_TOPIC]->(t:Topic)
WITH h, t WHERE h.weight IS NOT NULL
RETURN t.model AS model, t.id AS id, t.name AS name, h.weight AS weight
ORDER BY model, abs(weight) DESC, id
