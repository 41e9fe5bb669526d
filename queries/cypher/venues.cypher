// Venues
// Journals and conferences by their number of papers.
// $k (number) = 20: How many.
MATCH (p:Paper /* selected */) WHERE p.venue IS NOT NULL AND p.centrality IS NOT NULL
RETURN count(*) AS papers, p.venue AS venue, min(p.year) AS first_year, max(p.year) AS last_year
ORDER BY papers DESC, venue LIMIT $k
