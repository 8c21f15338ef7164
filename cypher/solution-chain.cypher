// How did this question reach its solution? (drawing)
// topic: an id; by default, the topic whose solution lies deepest.
WITH 0 /* $topic */ AS wanted
MATCH (t:Topic)-[:SOLVED_BY]->(fix:Post) WHERE wanted IN [0, t.id]
WITH t ORDER BY fix.depth DESC, t.id LIMIT 1
MATCH (t)-[s:SOLVED_BY]->(fix:Post)
MATCH chain = (t)-[:SOLVED_BY]->(fix)-[:REPLY_TO*0..]->(:Post {depth: 0})
OPTIONAL MATCH solver = (:User)-[:POSTED]->(fix)
RETURN chain, solver, s.basis AS basis, s.confidence AS confidence, s.evidence AS evidence
ORDER BY fix.post_number
