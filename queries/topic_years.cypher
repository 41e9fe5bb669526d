// Topics by year
// The share that an LDA topic has of each year's papers. Years without it are left out.
// $topic (topic) = "": The topic, or all of them.
MATCH (q:Paper) WHERE q.year IS NOT NULL AND q.centrality IS NOT NULL
WITH q.year AS year, count(*) AS papers
MATCH (p:Paper)-[h:HAS_TOPIC]->(t:Topic {model: 'lda'}) WHERE p.year = year AND ($topic = '' OR t.id = $topic)
WITH t.id AS topic, year, papers, sum(h.weight) AS total
RETURN topic, year, round(total / papers + 1e-9, 4) AS share
ORDER BY topic, year
