// Which topics that need help is another topic's fix likely to help?
// Open and unanswered requests, newest first. error is null where the two topics share only words.
// basis: accepted, inferred (confirmed in the thread) or unconfirmed. corrected: a correction states that fix.
// Command: gaps
// No rows: No open or unanswered request resembles a solved or answered one closely enough. `queue` lists
//   the requests that wait.
MATCH (t:Topic)-[likely:MAY_BE_FIXED_BY]->(fix:Post)-[:IN_TOPIC]->(other:Topic)
WHERE t.outcome IN ['open', 'unanswered']
OPTIONAL MATCH (other)-[s:SOLVED_BY]->(fix)
OPTIONAL MATCH (e:Error {id: likely.error_id})
RETURN t.id AS topic_id, t.outcome AS outcome, other.id AS solved_in, coalesce(s.basis, 'unconfirmed') AS basis,
       likely.chance AS chance, t.title AS title, fix.url AS solution_url, e.signature AS error,
       other.outcome_basis = 'corrected' AS corrected
ORDER BY topic_id DESC
LIMIT 20 /* $limit */
