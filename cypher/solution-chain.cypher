// How did this question reach its fix or answer? (drawing)
// basis: accepted, inferred (confirmed in the thread) or unconfirmed.
// topic: an id. By default, a solved thread that is short enough to read.
// Command: chains --topic TOPIC --to-solution
// No rows: The topic has no fix or answer, so no chain leads to one. `thread-tree` draws any thread.
WITH 0 /* $topic */ AS wanted
MATCH (t:Topic) WHERE t.in_dump AND wanted IN [0, t.id]
OPTIONAL MATCH (t)-[:SOLVED_BY|ANSWERED_BY]->(fix:Post)
WITH t ORDER BY fix IS NULL, CASE WHEN t.posts > 8 THEN t.posts ELSE 0 END, t.outcome = 'answered',
     abs(fix.depth - 4), t.status, t.intent, t.posts DESC, t.id DESC LIMIT 1
MATCH chain = (t)-[s:SOLVED_BY|ANSWERED_BY]->(fix:Post)-[:REPLY_TO*0..]->(:Post {depth: 0})
OPTIONAL MATCH solver = (:User)-[:POSTED]->(fix)
RETURN t.id AS topic_id, coalesce(s.basis, 'unconfirmed') AS basis, t.corrected AS corrected,
       fix.username AS username, reverse([p IN tail(nodes(chain)) | p.post_number]) AS post_numbers,
       s.confidence AS confidence, s.evidence AS evidence, reverse([p IN tail(nodes(chain)) | p.role]) AS roles,
       chain, solver
ORDER BY fix.post_number
