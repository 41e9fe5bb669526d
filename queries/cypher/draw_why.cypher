// Draw why two papers are alike
// Two papers with the authors, references and strongest words that they share.
// $paper (paper): One paper.
// $other (paper): The other.
// $k (number) = 15: How many.
MATCH (paper:Paper {id: $paper})-[link:HAS_WORD|WRITTEN_BY|CITES|REFERS_TO]->(shared),
  (other:Paper {id: $other})-[other_link:HAS_WORD|WRITTEN_BY|CITES|REFERS_TO]->(shared)
WHERE paper.id <> other.id
RETURN paper, link, shared, other_link, other
// A work that the library lacks counts like a fairly strong word, or such works would fill the picture.
ORDER BY coalesce(link.weight * other_link.weight, CASE WHEN shared.reference IS NULL THEN 1.0 ELSE 0.01 END) DESC,
  coalesce(shared.id, shared.name) LIMIT $k
