// In which ways do threads reach their fix or answer?
// accepted: marked; inferred: confirmed in the thread; unconfirmed: only answered.
// Command: chains --patterns
// No rows: No request is solved or answered. `queue` lists those that wait.
WITH COUNT { (t:Topic) WHERE t.pattern IS NOT NULL } AS resolved
MATCH (t:Topic) WHERE t.pattern IS NOT NULL
WITH resolved, t.pattern AS pattern, count(*) AS topics,
     count(CASE t.status WHEN 'accepted' THEN 1 END) AS accepted,
     count(CASE t.status WHEN 'inferred' THEN 1 END) AS inferred,
     count(CASE t.outcome WHEN 'answered' THEN 1 END) AS unconfirmed, percentileCont(t.hours_to_fix, 0.5) AS hours
RETURN pattern, topics, round(1000.0 * topics / resolved, 0, 'HALF_EVEN') / 1000 AS share, accepted, inferred,
       unconfirmed, round(100 * hours, 0, 'HALF_EVEN') / 100 AS median_hours_to_fix
ORDER BY topics DESC, pattern
