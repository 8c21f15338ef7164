// Which families of topics hold errors, and how often are they solved?
MATCH (c:Cluster) WHERE c.error_topics > 0
RETURN c.id AS id, c.label AS label, c.topics AS topics, c.error_topics AS error_topics,
       c.solved_share AS solved_share, c.top_resolvers AS top_resolvers,
       COLLECT { MATCH (t:Topic)-[:IN_CLUSTER]->(c) RETURN t.id ORDER BY t.id } AS topic_ids
ORDER BY error_topics DESC, id
LIMIT 20 /* $limit */
