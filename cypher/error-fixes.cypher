// Where was this error solved or answered, and by whom? (drawing)
// The best fixes of the most reported match come first. A fix that came before the error is left out.
// basis: accepted, inferred (confirmed in the thread) or unconfirmed.
// error: an id, words of a signature, or a pasted line. By default, the most reported error that has a resolver.
// Command: topics --error ERROR --outcome solved,answered
// No rows: No topic has a fix or answer for this error or, if you gave none, for any that names a cause. Fewer
//   words match more errors, and `top-errors` shows which have a fix.
WITH trim('' /* $error */) AS wanted
// Find the errors as --error does: by id, else by words of the signature, else by a line that the forum has.
// Failing that, take the longest signature whose parts are all in the text, whatever the punctuation.
WITH wanted, split(' \n\t.,:;()[]<>/\\"`‘’“”\'', '') AS marks,
     trim(reduce(s = '', w IN split(toLower(wanted), [' ', '\n', '\t']) | rtrim(s) + ' ' + w)) AS words
WITH *, reduce(s = '', w IN split(words, marks) + '' | rtrim(s) + ' ' + w) AS pasted
MATCH (e:Error)
WITH *, [part IN split(toLower(split(e.signature, ' (SIG')[0]), ['*', ': ', '\'']) |
         reduce(s = '', w IN split(part, marks) + '' | rtrim(s) + ' ' + w)] AS parts
WITH wanted, e, CASE
  WHEN wanted = '' THEN CASE WHEN e.generic OR e.top_resolvers = [] THEN 0 ELSE e.topics END
  WHEN any(id IN e.merged_ids + e.id WHERE id IN split(words, ' ')) THEN 3000
  WHEN any(s IN e.merged_signatures + e.signature WHERE toLower(s) CONTAINS words) THEN 2000
  WHEN EXISTS { (e)<-[:REPORTS {line: wanted}]-() } THEN 1000
  WHEN size(e.signature) > 15 AND all(part IN parts WHERE pasted CONTAINS part) THEN size(e.signature)
END AS fit
WHERE fit IS NOT NULL
WITH wanted, fit, e ORDER BY e.generic, e.topics DESC, e.id
WITH wanted, fit, collect(e) AS errors ORDER BY fit DESC LIMIT 1
WITH CASE wanted WHEN '' THEN errors[..1] ELSE errors END AS errors
UNWIND range(0, size(errors) - 1) AS nth
WITH size(errors) AS errors_matched, nth, errors[nth] AS e
MATCH report = (e)<-[:REPORTS]-(p:Post)-[:IN_TOPIC]->(t:Topic) WHERE p.post_number <= t.fix_post_number
WITH * ORDER BY nth, p.post_number
WITH errors_matched, t, min(nth) AS nth, head(collect(e)) AS e, head(collect(report)) AS report
MATCH solution = (t)-[s:SOLVED_BY|ANSWERED_BY]->(fix:Post)
OPTIONAL MATCH solver = (:User)-[:POSTED]->(fix)
WITH *, head([place IN range(0, size(e.best_fix_topic_ids)) WHERE e.best_fix_topic_ids[place] = t.id]) AS place
RETURN t.id AS topic_id, coalesce(s.basis, 'unconfirmed') AS basis, fix.username AS username, errors_matched,
       t.title AS title, fix.url AS url, t.corrected AS corrected, report, solution, solver
ORDER BY nth, place, basis, s.confidence DESC, topic_id DESC, fix.post_number
LIMIT 3 /* $limit */
