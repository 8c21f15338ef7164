// Which recurring errors has only one person ever solved or answered for others?
// Generic errors are left out, and so is a fix that comes before the error in its thread.
// Command: resolvers --error ERROR
// No rows: No error that is in two or more requests has exactly one resolver. `top-errors` lists every error
//   with its resolvers.
MATCH (e:Error)<-[:REPORTS]-(p:Post)-[:IN_TOPIC]->(t:Topic)<-[a:ANSWERED]-(u:User)
WHERE e.requests > 1 AND NOT e.generic AND p.post_number <= t.fix_post_number
  AND (a.solution IS NOT NULL OR a.unconfirmed)
WITH e, collect(DISTINCT u) AS resolvers, collect(DISTINCT a) AS answers
WHERE size(resolvers) = 1
RETURN resolvers[0].username AS username, e.topics AS topics,
       size([a IN answers WHERE a.solution = 'accepted']) AS accepted,
       size([a IN answers WHERE a.solution = 'inferred']) AS inferred,
       size([a IN answers WHERE a.unconfirmed]) AS unconfirmed,
       e.signature AS error, date(resolvers[0].last_active) AS last_active, e.id AS error_id
ORDER BY size(answers) DESC, topics DESC, error_id
LIMIT 20 /* $limit */
