// Which errors are reported most, and how often are they solved?
MATCH (e:Error) WHERE e.signature IS NOT NULL
RETURN e.id AS id, e.signature AS signature, e.topics AS topics, e.accepted AS accepted,
       e.inferred AS inferred, e.trend AS trend, e.top_resolvers AS top_resolvers
ORDER BY topics DESC, e.reports DESC, signature, id
LIMIT 20 /* $limit */
