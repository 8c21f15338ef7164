// Which recurring errors has only one person ever solved for others?
MATCH (e:Error)<-[:REPORTS]-(:Post)-[:IN_TOPIC]->(t:Topic)<-[a:ANSWERED]-(u:User)
WHERE e.topics > 1 AND a.solution IS NOT NULL
WITH e, collect(DISTINCT u) AS resolvers, collect(DISTINCT a) AS answers
WHERE size(resolvers) = 1
RETURN e.signature AS error, e.topics AS topics, resolvers[0].username AS username,
       size([a IN answers WHERE a.solution = 'accepted']) AS accepted,
       size([a IN answers WHERE a.solution = 'inferred']) AS inferred,
       date(resolvers[0].last_active) AS last_active
ORDER BY size(answers) DESC, topics DESC, e.id
LIMIT 20 /* $limit */
