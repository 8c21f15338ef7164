// What are this cluster's errors, and who resolves them? (drawing)
// Its topics that report its main errors come first. cluster: an id; by default, the one with most errors.
WITH 0 /* $cluster */ AS wanted
MATCH (c:Cluster) WHERE wanted IN [0, c.id]
WITH c ORDER BY c.error_topics DESC, c.id LIMIT 1
MATCH member = (t:Topic)-[:IN_CLUSTER]->(c)
WITH t, member,
     [p = (t)<-[:IN_TOPIC]-(:Post)-[:REPORTS]->(e:Error) WHERE e.id IN c.main_error_ids | p] AS errors,
     [p = (:User)-[a:ANSWERED]->(t) WHERE a.solution IS NOT NULL OR a.unconfirmed | p] AS resolvers
RETURN member, errors, resolvers
ORDER BY errors <> [] DESC, resolvers <> [] DESC, t.id DESC
LIMIT 12 /* $limit */
