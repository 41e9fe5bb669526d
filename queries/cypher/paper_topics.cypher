// A paper's topics
// Its strongest LDA topics and LSI dimensions.
// $papers (papers): The papers.
MATCH (p:Paper)-[h:HAS_TOPIC]->(t:Topic) WHERE p.id IN $papers
WITH p, h, t WHERE h.weight IS NOT NULL
RETURN t.model AS model, t.id AS id, t.name AS name, h.weight AS weight, p.id AS paper
ORDER BY paper, model, abs(weight) DESC, id
