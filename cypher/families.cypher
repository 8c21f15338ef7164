// Which problems come up again and again, and how often are they solved or answered?
// accepted: marked; inferred: confirmed in the thread; unconfirmed: only answered.
// Command: families
// No rows: No two topics share one problem. `top-errors` lists single errors too.
MATCH (f:Family)
RETURN f.id AS id, f.topics AS topics, f.requests AS requests, f.accepted AS accepted, f.inferred AS inferred,
       f.unconfirmed AS unconfirmed, f.label AS label, f.direction AS direction,
       f.top_resolvers AS top_resolvers, f.reason AS reason, f.corrected AS corrected
ORDER BY topics DESC, id
LIMIT 20 /* $limit */
