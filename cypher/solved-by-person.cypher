// What has this person solved or answered? (drawing)
// Their latest such topics, each with its cluster. user: a username. By default, the top resolver.
// Command: topics --user USER
// No rows: This person has solved or answered no request of another's. `top-resolvers` lists those who have.
WITH toLower(ltrim(trim('' /* $user */), '@')) AS user
MATCH (u:User) WHERE user IN [name IN u.other_usernames + u.username | toLower(name)] OR (user = '' AND u.rank = 1)
WITH u ORDER BY u.posts DESC, u.id LIMIT 1
MATCH solved = (u)-[a:ANSWERED]->(t:Topic) WHERE a.solution IS NOT NULL OR a.unconfirmed
OPTIONAL MATCH cluster = (t)-[:IN_CLUSTER]->(:Cluster)
RETURN u.username AS username, t.id AS topic_id, coalesce(a.solution, 'unconfirmed') AS basis, t.title AS title,
       t.corrected AS corrected, solved, cluster
ORDER BY t.created_at DESC, topic_id DESC
LIMIT 6 /* $limit */
