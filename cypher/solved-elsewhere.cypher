// Which unsolved topics report an error that was solved elsewhere?
// Newest first, each with the surest solution to its rarest such error.
MATCH (e:Error) WHERE e.accepted + e.inferred > 0
CALL (e) {
  MATCH (e)<-[:REPORTS]-(:Post)-[:IN_TOPIC]->(:Topic)-[s:SOLVED_BY]->(fix:Post)
  RETURN s, fix ORDER BY s.confidence DESC, fix.topic_id DESC, fix.post_number LIMIT 1
}
MATCH (e)<-[:REPORTS]-(:Post)-[:IN_TOPIC]->(t:Topic) WHERE NOT EXISTS { (t)-[:SOLVED_BY]->() }
WITH t, e, s, fix ORDER BY e.topics, e.id
WITH t, head(collect({error: e.signature, basis: s.basis, fix: fix})) AS best
RETURN t.id AS topic_id, t.title AS title, best.error AS error,
       best.fix.topic_id AS solved_in, best.basis AS basis, best.fix.url AS solution_url
ORDER BY t.created_at DESC, topic_id DESC
LIMIT 20 /* $limit */
