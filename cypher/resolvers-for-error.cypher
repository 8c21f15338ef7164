// Who solves this error?
// error: an id, or words of a signature. Of several matches, the most reported that names a cause is taken.
WITH '' /* $error */ AS wanted
MATCH (e:Error) WHERE e.id = wanted OR toLower(e.signature) CONTAINS toLower(wanted)
WITH e ORDER BY e.id = wanted DESC, e.generic, e.topics DESC, e.id LIMIT 1
MATCH (e)<-[:REPORTS]-(:Post)-[:IN_TOPIC]->(t:Topic)
WITH DISTINCT e, t
MATCH (u:User)-[a:ANSWERED]->(t)
WITH e, u, round(sum(a.credit), 2) AS score, count(*) AS topics_answered,
     count(CASE a.solution WHEN 'accepted' THEN 1 END) AS accepted,
     count(CASE a.solution WHEN 'inferred' THEN 1 END) AS inferred,
     count(CASE WHEN a.unconfirmed THEN 1 END) AS unconfirmed
WHERE accepted + inferred + unconfirmed > 0
RETURN u.username AS username, score, accepted, inferred, unconfirmed, topics_answered, e.signature AS error
ORDER BY score DESC, accepted DESC, topics_answered DESC, username
LIMIT 20 /* $limit */
