// Which errors are reported most, and how often are they solved or answered?
// Generic errors, which name no cause, come after all others.
// Command: errors
// No rows: No post reports an error that graphkit recognises. Add your own patterns in a --config file.
MATCH (e:Error) WHERE e.signature IS NOT NULL
RETURN e.id AS id, e.topics AS topics, e.requests AS requests, e.accepted AS accepted, e.inferred AS inferred,
       e.unconfirmed AS unconfirmed, e.signature AS signature, e.trend AS trend, e.direction AS direction,
       e.top_resolvers AS top_resolvers, e.generic AS generic, e.corrected AS corrected
ORDER BY generic, topics DESC, e.reports DESC, signature, id
LIMIT 20 /* $limit */
