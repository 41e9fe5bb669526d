// Topics by year
// The share that an LDA topic has of each year's papers. Years without it are left out.
// $topic (topic) = "": The topic, or all of them.
MATCH (p:Paper)-[h:HAS_TOPIC]->(t:Topic {model: 'lda'})
WHERE p.year IS NOT NULL AND ($topic = '' OR t.id = $topic)
WITH p.year AS year, t.id AS topic, sum(h.weight) AS total
WITH year, collect({topic: topic, total: total}) AS totals
WITH year, totals, COUNT { MATCH (q:Paper) WHERE q.year = year AND q.centrality IS NOT NULL } AS papers
UNWIND totals AS each
RETURN each.topic AS topic, year, round(each.total / papers + 1e-9, 4) AS share
// The embedded engine may ignore the keys that follow the last text.
ORDER BY topic, year, ''
