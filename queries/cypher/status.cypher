// What the graph holds
// Counts of its nodes and edges, and the years that it spans.
OPTIONAL MATCH (p:Paper) WHERE p.centrality IS NOT NULL
WITH count(p) AS papers, min(p.year) AS first_year, max(p.year) AS last_year
OPTIONAL MATCH (a:Author) WHERE a.folded IS NOT NULL
WITH papers, first_year, last_year, count(a) AS authors
OPTIONAL MATCH (w:Word)
WITH papers, first_year, last_year, authors, count(w) AS words
OPTIONAL MATCH (t:Topic {model: 'lda'})
WITH papers, first_year, last_year, authors, words, count(t) AS topics
OPTIONAL MATCH (:Paper)-[c:CITES]->(q:Paper) WHERE q.centrality IS NOT NULL
RETURN papers, authors, words, topics, count(c) AS citations, first_year, last_year
