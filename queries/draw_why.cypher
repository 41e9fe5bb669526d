// Draw why two papers are alike
// Two papers with what they share: authors and cited works first, then the strongest words.
// $paper (paper): One paper.
// $other (paper): The other.
// $k (number) = 15: How many.
MATCH (paper:Paper {id: $paper})-[link:HAS_WORD|WRITTEN_BY|CITES|REFERS_TO]->(shared),
  (other:Paper {id: $other})-[other_link:HAS_WORD|WRITTEN_BY|CITES|REFERS_TO]->(shared)
WHERE paper.id <> other.id
RETURN paper, link, shared, other_link, other
ORDER BY coalesce(link.weight * other_link.weight, 1.0) DESC, coalesce(shared.id, shared.name) LIMIT $k
