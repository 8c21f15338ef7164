// Who solves this error?
// error: an id, words of a signature, or a pasted line. By default, the most reported error that has a resolver.
// The last column is the most reported of the errors that matched.
// Command: resolvers --error ERROR
// No rows: Nobody solved or answered this error for another person or, if you gave none, any that names a cause.
//   Fewer words match more errors, and `top-errors` shows which have resolvers.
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
UNWIND errors AS e
MATCH (e)<-[:REPORTS]-(p:Post)-[:IN_TOPIC]->(t:Topic) WHERE NOT coalesce(t.fix_post_number < p.post_number, false)
WITH DISTINCT errors, t
MATCH (u:User)-[a:ANSWERED]->(t)
WITH errors, u, round(100 * round(sum(a.credit), 6), 0, 'HALF_EVEN') / 100 AS score, count(*) AS topics_answered,
     count(CASE a.solution WHEN 'accepted' THEN 1 END) AS accepted,
     count(CASE a.solution WHEN 'inferred' THEN 1 END) AS inferred,
     count(CASE WHEN a.unconfirmed THEN 1 END) AS unconfirmed
WHERE accepted + inferred + unconfirmed > 0
RETURN u.username AS username, score, accepted, inferred, unconfirmed, topics_answered,
       size(errors) AS errors_matched, errors[0].signature AS error
ORDER BY score DESC, accepted DESC, topics_answered DESC, username
LIMIT 20 /* $limit */
