// Which requests wait for a helper now?
// A request waits from its asker's last post to the forum's "now". The command also suggests people to ask.
// days: leave out those that have waited longer; 0 keeps all.
// Command: queue --days DAYS
// No rows: No request that is open or unanswered has waited for so few days. Set days to 0 to keep all.
WITH 30 /* $days */ AS days
MATCH (t:Topic) WHERE t.outcome IN ['open', 'unanswered'] AND NOT coalesce(t.closed, false)
WITH days, t, coalesce(head(COLLECT {
  MATCH (own:Post {author_id: t.asker_id})-[:IN_TOPIC]->(t) RETURN own.created_at ORDER BY own.post_number DESC
}), t.created_at) AS since
WITH days, t, since, t.graphkit_now AS now
WITH *, CASE WHEN now < since THEN 0 ELSE (now.epochMillis - since.epochMillis) / 86400000 END AS days_waiting
WHERE days = 0 OR now IS NULL OR days_waiting <= days
OPTIONAL MATCH (t)-[likely:MAY_BE_FIXED_BY]->(fix:Post)-[:IN_TOPIC]->(other:Topic)
RETURN t.id AS topic_id, t.outcome AS outcome, days_waiting, other.id AS likely_fix_topic_id,
       other.outcome_basis AS likely_fix_basis, t.title AS title, t.url AS url, fix.url AS likely_fix_url,
       likely.chance AS likely_fix_chance, t.corrected AS corrected
ORDER BY since IS NULL, since DESC, topic_id DESC
LIMIT 20 /* $limit */
