// Which topics that need help report an error that was solved elsewhere?
// Open and unanswered requests, newest first, each with the best fix of its rarest such error.
MATCH (e:Error) WHERE NOT e.generic
MATCH (solved:Topic {id: e.best_fix_topic_ids[0]})-[s:SOLVED_BY]->(fix:Post)
MATCH (e)<-[:REPORTS]-(:Post)-[:IN_TOPIC]->(t:Topic) WHERE t.outcome IN ['open', 'unanswered']
WITH t, e, s, fix ORDER BY e.topics, e.id, fix.post_number
WITH t, head(collect({error: e.signature, basis: s.basis, fix: fix})) AS best
RETURN t.id AS topic_id, t.title AS title, t.outcome AS outcome, best.error AS error,
       best.fix.topic_id AS solved_in, best.basis AS basis, best.fix.url AS solution_url
ORDER BY t.created_at DESC, topic_id DESC
LIMIT 20 /* $limit */
