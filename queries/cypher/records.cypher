// Full records
// All bibliographic fields of some papers.
// $papers (papers): The papers.
MATCH (p:Paper) WHERE p.id IN $papers
RETURN p.id AS id, p.title AS title, p.authors AS authors, p.year AS year, p.venue AS venue,
  p.volume AS volume, p.issue AS issue, p.pages AS pages, p.kind AS kind, p.doi AS doi, p.arxiv AS arxiv,
  p.url AS url, p.file AS file, p.tags AS tags, p.added AS added, p.aliases AS aliases,
  p.abstract AS abstract, p.gist AS gist
ORDER BY id
