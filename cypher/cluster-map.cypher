// What are this cluster's errors, and who resolves them? (drawing)
// Its topics that report its main errors come first. An error that came up after the fix is left out.
// cluster: an id. By default, the one with most errors.
// Command: topics --cluster CLUSTER
// No rows: The graph has no clusters, since no two of its topics resemble each other. Build it from more topics.
WITH 0 /* $cluster */ AS wanted
MATCH (c:Cluster) WHERE wanted IN [0, c.id]
WITH c ORDER BY c.error_topics DESC, c.id LIMIT 1
MATCH member = (t:Topic)-[:IN_CLUSTER]->(c)
WITH t, member, COLLECT {
       MATCH report = (t)<-[:IN_TOPIC]-(p:Post)-[:REPORTS]->(e:Error)
       WHERE e.id IN c.main_error_ids AND NOT coalesce(t.fix_post_number < p.post_number, false)
       WITH e, report ORDER BY p.post_number
       WITH e, head(collect(report)) AS first RETURN first
     } AS errors,
     [p = (:User)-[a:ANSWERED]->(t) WHERE a.solution IS NOT NULL OR a.unconfirmed | p] AS resolvers
RETURN t.id AS topic_id, t.outcome AS outcome, t.outcome_basis AS outcome_basis,
       [p IN resolvers | nodes(p)[0].username] AS usernames, t.title AS title,
       [p IN errors | last(nodes(p)).signature] AS signatures, member, errors, resolvers
ORDER BY errors <> [] DESC, resolvers <> [] DESC, topic_id DESC
LIMIT 5 /* $limit */
