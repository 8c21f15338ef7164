// Where was this error solved or answered, and by whom? (drawing)
// Its best fixes come first. basis: accepted, inferred (confirmed in the thread) or unconfirmed.
// error: an id, or words of a signature. Of several matches, the most reported that names a cause is taken.
WITH '' /* $error */ AS wanted
MATCH (e:Error) WHERE e.id = wanted OR toLower(e.signature) CONTAINS toLower(wanted)
WITH e ORDER BY e.id = wanted DESC, e.generic, e.topics DESC, e.id LIMIT 1
MATCH report = (e)<-[:REPORTS]-(p:Post)-[:IN_TOPIC]->(t:Topic) WHERE p.post_number <= t.fix_post_number
WITH e, t, report ORDER BY p.post_number
WITH e, t, head(collect(report)) AS report
MATCH solution = (t)-[s:SOLVED_BY|ANSWERED_BY]->(fix:Post)
OPTIONAL MATCH solver = (:User)-[:POSTED]->(fix)
WITH *, head([place IN range(0, size(e.best_fix_topic_ids)) WHERE e.best_fix_topic_ids[place] = t.id]) AS place
RETURN report, solution, solver, coalesce(s.basis, 'unconfirmed') AS basis, fix.url AS url,
       t.corrected AS corrected
ORDER BY place, basis, s.confidence DESC, t.id DESC, fix.post_number
LIMIT 10 /* $limit */
