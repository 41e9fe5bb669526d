// Merged records
// The papers that came from several records, and why each record was joined.
MATCH (d:PaperDetails) WHERE size(d.merges) > 0
MATCH (p:Paper)-[:HAS_DETAILS]->(d)
RETURN p.id AS id, p.title AS title, d.merges AS merged
ORDER BY id
