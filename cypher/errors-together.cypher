// Which errors occur together in one topic?
// overlap: the topics with both, as a share of the topics with either. Pairs with a generic error come last.
MATCH (e:Error)<-[:REPORTS]-(:Post)-[:IN_TOPIC]->(t:Topic)
WITH t, collect(DISTINCT e) AS errors
UNWIND errors AS a
UNWIND [other IN errors WHERE a.id < other.id] AS b
WITH a, b, count(t) AS topics
RETURN a.signature AS error, b.signature AS other_error, topics,
       round(toFloat(topics) / (a.topics + b.topics - topics), 2) AS overlap
ORDER BY a.generic OR b.generic, topics DESC, overlap DESC, a.id, b.id
LIMIT 20 /* $limit */
