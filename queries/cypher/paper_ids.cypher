// Ids of papers
// One list with the ids of all papers that pass the filters of `papers`, which is far quicker in a large library.
// $first_year (number) = 0: From this year.
// $last_year (number) = 0: Up to this year.
// $venue (words) = "": Part of the venue.
// $author (author) = "": An author.
// $topic (topic) = "": An LDA topic that is the paper's main one, or a fifth of it.
// $tags (tags) = []: Tags that it must all have.
// $without_tags (tags) = []: Tags that it must not have.
// $first_added (text) = "": Added on or after this date (2024-03-01).
// $last_added (text) = "": Added on or before this date.
MATCH (p:Paper /* selected */)
WITH p,
  $author = '' OR EXISTS { MATCH (p)-[:WRITTEN_BY]->(:Author {id: $author}) } AS is_by_author,
  $topic = '' OR EXISTS { MATCH (p)-[h:HAS_TOPIC]->(:Topic {id: $topic}) WHERE h.weight >= 0.2 } AS has_topic
WHERE is_by_author AND (has_topic OR p.topic = $topic)
  AND ($first_year = 0 OR p.year >= $first_year) AND ($last_year = 0 OR p.year <= $last_year)
  AND ($venue = '' OR p.folded_venue CONTAINS $venue)
  AND p.added >= $first_added AND ($last_added = '' OR p.added <= $last_added)
  AND CASE WHEN size($tags) + size($without_tags) > 0
    THEN all(tag IN $tags WHERE tag IN p.folded_tags) AND NOT any(tag IN $without_tags WHERE tag IN p.folded_tags)
    ELSE true END
WITH p.id AS id ORDER BY id LIMIT 2147483647
WITH collect(id) AS found
RETURN coalesce(found, []) AS ids
