// Which recurring errors has only one person ever solved or answered for others?
// Generic errors are left out, and so is a fix that comes before the error in its thread.
MATCH (e:Error)<-[:REPORTS]-(p:Post)-[:IN_TOPIC]->(t:Topic)<-[a:ANSWERED]-(u:User)
WHERE e.requests > 1 AND NOT e.generic AND p.post_number <= t.fix_post_number
  AND (a.solution IS NOT NULL OR a.unconfirmed)
WITH e, collect(DISTINCT u) AS resolvers, collect(DISTINCT a) AS answers
WHERE size(resolvers) = 1
RETURN e.signature AS error, e.topics AS topics, resolvers[0].username AS username,
       size([a IN answers WHERE a.solution = 'accepted']) AS accepted,
       size([a IN answers WHERE a.solution = 'inferred']) AS inferred,
       size([a IN answers WHERE a.unconfirmed]) AS unconfirmed,
       date(resolvers[0].last_active) AS last_active
ORDER BY size(answers) DESC, topics DESC, e.id
LIMIT 20 /* $limit */
