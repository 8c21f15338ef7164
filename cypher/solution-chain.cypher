// How did this question reach its fix or answer? (drawing)
// basis: accepted, inferred (confirmed in the thread) or unconfirmed.
// topic: an id; by default, the solved topic whose fix lies deepest.
WITH 0 /* $topic */ AS wanted
MATCH (t:Topic)-[:SOLVED_BY|ANSWERED_BY]->(fix:Post) WHERE wanted IN [0, t.id]
WITH t ORDER BY t.outcome = 'answered', fix.depth DESC, t.id LIMIT 1
MATCH chain = (t)-[s:SOLVED_BY|ANSWERED_BY]->(fix:Post)-[:REPLY_TO*0..]->(:Post {depth: 0})
OPTIONAL MATCH solver = (:User)-[:POSTED]->(fix)
RETURN chain, solver, coalesce(s.basis, 'unconfirmed') AS basis, s.confidence AS confidence,
       s.evidence AS evidence, reverse([p IN tail(nodes(chain)) | p.role]) AS roles, t.corrected AS corrected
ORDER BY fix.post_number
