// Find a paper
// The papers with this id, DOI, arXiv id or file, or with these words in their title.
// $name (text) = "": An id, a DOI, an arXiv id or the path of a file.
// $words (words) = "the": Part of a title.
MATCH (p:Paper)
WITH p, $name IN p.aliases OR coalesce(p.doi = $name OR p.arxiv = $name OR p.file = $name, false) AS is_named
WHERE is_named OR ($words <> '' AND p.folded CONTAINS $words)
RETURN p.id AS id, p.title AS title, p.year AS year, p.folded AS folded, is_named
ORDER BY is_named DESC, size(folded), id LIMIT 1000
