// Most cited works that the library lacks
// What your papers cite most and you do not hold.
// $k (number) = 20: How many.
MATCH (w:CitedWork)
RETURN COUNT { MATCH (w)<-[:REFERS_TO]-(:Paper) } AS citations,
  w.title AS title, w.year AS year, w.reference AS reference
ORDER BY citations DESC, reference LIMIT $k
