// Which errors occur together in one topic?
// overlap: the topics with both, as a share of the topics with either. Pairs with a generic error come last.
// pair: the start of both, short enough for Browser, which wraps no text.
// Command: none, since no command pairs errors.
// No rows: No topic reports two different errors. `top-errors` lists them singly.
MATCH (e:Error)<-[:REPORTS]-(:Post)-[:IN_TOPIC]->(t:Topic)
WITH t, collect(DISTINCT e) AS errors
UNWIND errors AS a
UNWIND [other IN errors WHERE a.id < other.id] AS b
WITH a, b, count(t) AS topics
RETURN topics, round(toFloat(topics) / (a.topics + b.topics - topics), 2) AS overlap,
       left(a.signature, 60) + '  +  ' + left(b.signature, 60) AS pair, a.signature AS error,
       b.signature AS other_error
ORDER BY a.generic OR b.generic, topics DESC, overlap DESC, a.id, b.id
LIMIT 20 /* $limit */
