// Communities
// Groups of papers that are closer to each other than to the rest, with each one's topic and most central paper.
// $k (number) = 30: How many.
MATCH (p:Paper) WHERE p.community > 0
WITH p.community AS community, count(*) AS papers, max(p.centrality) AS highest
ORDER BY papers DESC, community LIMIT $k
MATCH (q:Paper) WHERE q.community = community AND q.centrality = highest
WITH community, papers, min(q.title) AS most_central
MATCH (t:Topic {model: 'lda'}) WHERE t.number = community
RETURN community, papers, t.name AS topic, most_central
ORDER BY papers DESC, community
