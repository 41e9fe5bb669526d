// Papers by venue and year
// How many papers each venue has in each year.
MATCH (p:Paper /* selected */) WHERE p.centrality IS NOT NULL
RETURN p.venue AS venue, p.year AS year, count(*) AS papers
// The embedded engine may ignore the keys that follow the last text.
ORDER BY venue, year, ''
