// Where was this error solved, and by whom? (drawing)
// error: an id, or words of a signature. Of several matches, the most reported is taken.
WITH '' /* $error */ AS wanted
MATCH (e:Error) WHERE e.id = wanted OR toLower(e.signature) CONTAINS toLower(wanted)
WITH e ORDER BY e.id = wanted DESC, e.topics DESC, e.id LIMIT 1
MATCH report = (e)<-[:REPORTS]-(p:Post)-[:IN_TOPIC]->(t:Topic)
WITH t, report ORDER BY p.post_number
WITH t, head(collect(report)) AS report
MATCH solution = (t)-[s:SOLVED_BY]->(fix:Post)
OPTIONAL MATCH solver = (:User)-[:POSTED]->(fix)
RETURN report, solution, solver, s.basis AS basis, fix.url AS url
ORDER BY s.confidence DESC, t.id DESC, fix.post_number
LIMIT 10 /* $limit */
