// Which reply chains are longest?
// A chain runs from a topic's first post to a post that nobody replied to.
MATCH (leaf:Post) WHERE leaf.depth > 0 AND NOT EXISTS { (leaf)<-[:REPLY_TO]-() }
WITH leaf ORDER BY leaf.depth DESC, leaf.topic_id, leaf.post_number
LIMIT 20 /* $limit */
MATCH chain = (leaf)-[:REPLY_TO*]->(:Post {depth: 0})
WITH leaf, reverse(nodes(chain)) AS posts
RETURN leaf.topic_id AS topic_id, size(posts) AS length,
       [p IN posts | p.post_number] AS post_numbers, [p IN posts | p.username] AS usernames,
       any(p IN posts WHERE EXISTS { (p)<-[:SOLVED_BY]-() }) AS reaches_solution
ORDER BY length DESC, topic_id, leaf.post_number
