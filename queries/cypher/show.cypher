// Papers in full
// A paper's fields, its key sentences (best first, with their positions and scores), references and LSI vector.
// $papers (papers): The papers.
// In two steps, so that the embedded engine reads only these papers' fields and not whole columns.
MATCH (p:Paper)-[:HAS_DETAILS]->(named:PaperDetails) WHERE named.id IN $papers
MATCH (p)-[:HAS_DETAILS]->(d:PaperDetails)
RETURN p.id AS id, p.title AS title, p.authors AS authors, p.year AS year, p.venue AS venue,
  p.volume AS volume, p.issue AS issue, p.pages AS pages, p.kind AS kind, p.doi AS doi, p.arxiv AS arxiv,
  p.url AS url, p.file AS file, p.tags AS tags, p.added AS added, p.aliases AS aliases,
  p.pmid AS pmid, p.issn AS issn, p.publisher AS publisher, p.editors AS editors, p.times_cited AS times_cited,
  d.families AS families, d.editor_families AS editor_families,
  d.edition AS edition, d.notes AS notes, d.further AS further,
  p.abstract AS abstract, p.gist AS gist,
  d.sentences AS sentences, d.positions AS positions, d.scores AS scores,
  d.reference_list AS references, d.lsi AS lsi, d.merges AS merges
ORDER BY id
