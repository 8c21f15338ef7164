// Which topics that need help is another topic's fix likely to help?
// Open and unanswered requests, newest first. error is null where the two topics share only words.
// basis: accepted, inferred (confirmed in the thread) or unconfirmed.
MATCH (t:Topic)-[likely:MAY_BE_FIXED_BY]->(fix:Post) WHERE t.outcome IN ['open', 'unanswered']
OPTIONAL MATCH (:Topic)-[s:SOLVED_BY]->(fix)
OPTIONAL MATCH (e:Error {id: likely.error_id})
RETURN t.id AS topic_id, t.title AS title, t.outcome AS outcome, e.signature AS error, fix.topic_id AS solved_in,
       coalesce(s.basis, 'unconfirmed') AS basis, fix.url AS solution_url, likely.chance AS chance
ORDER BY t.created_at DESC, topic_id DESC
LIMIT 20 /* $limit */
