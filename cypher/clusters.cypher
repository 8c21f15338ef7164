// Which subjects are mostly about errors, and how often are they solved or answered?
// Shares are of requests. accepted: marked; inferred: confirmed in the thread; unconfirmed: only answered.
// Command: clusters
// No rows: No cluster is mostly about errors. `graphkit clusters --all` lists the others.
MATCH (c:Cluster) WHERE c.about_errors
RETURN c.id AS id, c.label AS label, c.topics AS topics, c.error_topics AS error_topics,
       c.requests AS requests, c.accepted AS accepted, c.inferred AS inferred, c.unconfirmed AS unconfirmed,
       c.solved_share AS solved_share, c.resolved_share AS resolved_share, c.top_resolvers AS top_resolvers,
       COLLECT { MATCH (t:Topic)-[:IN_CLUSTER]->(c) RETURN t.id ORDER BY t.id } AS topic_ids
ORDER BY error_topics DESC, id
LIMIT 20 /* $limit */
