// Which problems come up again and again, and how often are they solved or answered?
MATCH (f:Family)
RETURN f.id AS id, f.label AS label, f.topics AS topics, f.requests AS requests, f.accepted AS accepted,
       f.inferred AS inferred, f.unconfirmed AS unconfirmed, f.direction AS direction,
       f.top_resolvers AS top_resolvers, f.reason AS reason
ORDER BY topics DESC, id
LIMIT 20 /* $limit */
