// What has this person solved or answered? (drawing)
// Their latest such topics, each with its cluster. user: a username; by default, the top resolver.
WITH toLower('' /* $user */) AS user
MATCH (u:User) WHERE toLower(u.username) = user OR (user = '' AND u.rank = 1)
MATCH solved = (u)-[a:ANSWERED]->(t:Topic) WHERE a.solution IS NOT NULL OR a.unconfirmed
OPTIONAL MATCH cluster = (t)-[:IN_CLUSTER]->(:Cluster)
RETURN solved, coalesce(a.solution, 'unconfirmed') AS basis, cluster
ORDER BY t.created_at DESC, t.id DESC
LIMIT 25 /* $limit */
