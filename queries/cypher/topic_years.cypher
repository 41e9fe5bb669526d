// Topics by year
// The share that an LDA topic has of each year's papers. Years without it are left out.
// $topic (topic) = "": The topic, or all of them.
MATCH (p:Paper /* selected */) WHERE p.year IS NOT NULL AND p.centrality IS NOT NULL
WITH p.year AS year, count(*) AS papers, collect(p.id) AS ids
UNWIND ids AS id
MATCH (:Paper {id: id})-[h:HAS_TOPIC]->(t:Topic {model: 'lda'}) WHERE $topic = '' OR t.id = $topic
WITH t.id AS topic, year, papers, sum(h.weight) AS total
RETURN topic, year, round(total / papers + 1e-9, 4) AS share
// The embedded engine may ignore the keys that follow the last text.
ORDER BY topic, year, ''
