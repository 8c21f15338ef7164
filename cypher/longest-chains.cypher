// Which reply chains are longest?
// A chain runs from a topic's first post to a post that nobody replied to.
// Command: chains
// No rows: No topic has a reply.
MATCH (leaf:Post) WHERE leaf.depth > 0 AND NOT EXISTS { (leaf)<-[:REPLY_TO]-() }
WITH leaf ORDER BY leaf.depth DESC, leaf.topic_id, leaf.post_number
LIMIT 20 /* $limit */
MATCH chain = (leaf)-[:REPLY_TO*]->(:Post {depth: 0})
MATCH (leaf)-[:IN_TOPIC]->(t:Topic)
WITH t, leaf, reverse(nodes(chain)) AS posts
RETURN leaf.topic_id AS topic_id, size(posts) AS length, t.outcome AS outcome, t.outcome_basis AS outcome_basis,
       any(p IN posts WHERE EXISTS { (p)<-[:SOLVED_BY]-() }) AS reaches_solution, t.title AS title,
       [p IN posts | p.post_number] AS post_numbers, [p IN posts | p.username] AS usernames,
       [p IN posts | p.role] AS roles
ORDER BY length DESC, topic_id, leaf.post_number
