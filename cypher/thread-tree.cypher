// Who replied to whom in this thread? (drawing)
// basis: how a post's parent is known. topic_path joins the topic to its question and to its fix or answer.
// topic: an id. By default, a solved thread that is short enough to read.
// Command: thread TOPIC
// No rows: The graph has no topic with posts.
WITH 0 /* $topic */ AS wanted
MATCH (t:Topic) WHERE t.in_dump AND wanted IN [0, t.id]
OPTIONAL MATCH (t)-[:SOLVED_BY|ANSWERED_BY]->(fix:Post)
WITH t ORDER BY fix IS NULL, CASE WHEN t.posts > 8 THEN t.posts ELSE 0 END, t.outcome = 'answered',
     abs(fix.depth - 4), t.status, t.intent, t.posts DESC, t.id DESC LIMIT 1
MATCH (p:Post)-[:IN_TOPIC]->(t)
OPTIONAL MATCH reply = (p)-[r:REPLY_TO]->(:Post)
OPTIONAL MATCH asked = (p {depth: 0})-[:IN_TOPIC]->(t)
OPTIONAL MATCH solved = (t)-[:SOLVED_BY|ANSWERED_BY]->(p)
RETURN t.id AS topic_id, p.post_number AS post_number, p.parent_number AS parent_number, p.username AS username,
       p.role AS role, CASE WHEN solved IS NOT NULL THEN t.outcome_basis END AS fix,
       p.leads_to_solution AS leads_to_solution, r.basis AS basis, coalesce(reply, p) AS reply,
       coalesce(solved, asked) AS topic_path
ORDER BY post_number
