// Which errors are reported most, and how often are they solved or answered?
// Generic errors, which name no cause, come after all others.
MATCH (e:Error) WHERE e.signature IS NOT NULL
RETURN e.id AS id, e.signature AS signature, e.topics AS topics, e.requests AS requests,
       e.accepted AS accepted, e.inferred AS inferred, e.unconfirmed AS unconfirmed, e.trend AS trend,
       e.direction AS direction, e.top_resolvers AS top_resolvers, e.generic AS generic
ORDER BY generic, topics DESC, e.reports DESC, signature, id
LIMIT 20 /* $limit */
