// Who replied to whom in this thread? (drawing)
// topic: an id; by default, the topic with the longest chain.
WITH 0 /* $topic */ AS wanted
MATCH (t:Topic) WHERE t.in_dump AND wanted IN [0, t.id]
WITH t ORDER BY t.longest_chain DESC, t.id LIMIT 1
MATCH (p:Post)-[:IN_TOPIC]->(t)
OPTIONAL MATCH reply = (p)-[r:REPLY_TO]->(:Post)
RETURN coalesce(reply, p) AS reply, r.basis AS basis, p.leads_to_solution AS leads_to_solution,
       p.role AS role
ORDER BY p.post_number
