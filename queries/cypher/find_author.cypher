// Find an author
// The authors with this id, or with these words in a spelling of their name.
// $name (text) = "": An id.
// $words (words) = "": Part of a name, or nothing for all authors.
MATCH (a:Author) WHERE a.folded IS NOT NULL AND (a.id = $name OR $words = '' OR a.folded CONTAINS $words)
RETURN a.id AS id, a.name AS name, a.folded AS folded
ORDER BY id
