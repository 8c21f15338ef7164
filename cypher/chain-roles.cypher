// What does each post do on the way from the question to the fix?
// fix: on the fix or answer, how it is known: marked, confirmed, unconfirmed or corrected.
// topic: an id. By default, a solved thread that is short enough to read.
// Command: thread TOPIC
// No rows: The topic has no fix or answer, so no chain leads to one. `thread-tree` draws any thread.
WITH 0 /* $topic */ AS wanted
MATCH (t:Topic) WHERE t.in_dump AND wanted IN [0, t.id]
OPTIONAL MATCH (t)-[:SOLVED_BY|ANSWERED_BY]->(fix:Post)
WITH t ORDER BY fix IS NULL, CASE WHEN t.posts > 8 THEN t.posts ELSE 0 END, t.outcome = 'answered',
     abs(fix.depth - 4), t.status, t.intent, t.posts DESC, t.id DESC LIMIT 1
MATCH (t)-[:SOLVED_BY|ANSWERED_BY]->(:Post)-[:REPLY_TO*0..]->(p:Post)
WITH DISTINCT t, p
RETURN t.id AS topic_id, p.post_number AS post_number, p.parent_number AS parent_number, p.role AS role,
       p.username AS username,
       CASE WHEN EXISTS { (t)-[:SOLVED_BY|ANSWERED_BY]->(p) } THEN t.outcome_basis END AS fix, p.url AS url
ORDER BY post_number
