// Full records
// All bibliographic fields of some papers.
// $papers (papers): The papers.
// By way of the details, so that the embedded engine reads only these papers' fields and not whole columns.
MATCH (p:Paper)-[:HAS_DETAILS]->(d:PaperDetails) WHERE d.id IN $papers
RETURN p.id AS id, p.title AS title, p.authors AS authors, p.year AS year, p.venue AS venue,
  p.volume AS volume, p.issue AS issue, p.pages AS pages, p.kind AS kind, p.doi AS doi, p.arxiv AS arxiv,
  p.url AS url, p.file AS file, p.tags AS tags, p.added AS added, p.aliases AS aliases,
  p.pmid AS pmid, p.issn AS issn, p.publisher AS publisher, p.editors AS editors, p.times_cited AS times_cited,
  d.families AS families, d.editor_families AS editor_families,
  d.edition AS edition, d.notes AS notes, d.further AS further,
  p.abstract AS abstract, p.gist AS gist
ORDER BY id
