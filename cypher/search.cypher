// Which topics mention these words?
// Titles, prose and code are searched. Punctuation is dropped, so an error can be pasted as it is.
// Read `outcome`: `status` is `open` for any topic with replies that is not solved, an answered one too.
// Command: none, since Neo4j's full-text index ranks these. `ask` ranks in its own way.
// No rows: No title or post has any of these words. Very common words, such as "the", are not indexed.
WITH toLower('error' /* $text */) AS text
WITH trim(reduce(words = text, mark IN split('+-&|!(){}[]^"~*?:/\\', '') | replace(words, mark, ' '))) AS words
WHERE words <> ''
CALL db.index.fulltext.queryNodes('graphkit_text', words, {limit: 1000}) YIELD node, score
MATCH (node)-[:IN_TOPIC*0..1]->(t:Topic) WHERE t.in_dump
WITH t, node, score ORDER BY score DESC
WITH t, max(score) AS score, head(collect(node)) AS best
RETURN t.id AS topic_id, t.title AS title, t.outcome AS outcome, t.outcome_basis AS outcome_basis,
       t.status AS status, round(score, 2) AS score, best.url AS url
ORDER BY score DESC, topic_id
LIMIT 20 /* $limit */
