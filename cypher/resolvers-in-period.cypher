// Who solved the most in a period?
// since, until: a year, month or day, such as 2024, 2024-06 or 2024-06-30. Both are included, and either
// may be left out. With neither, the period is the forum's last year.
// Command: resolvers --since SINCE --until UNTIL
// No rows: Nobody solved or answered another person's request in this period, by default the forum's last
//   year. Widen it with since and until.
WITH trim(toString('' /* $since */)) AS since, trim(toString('' /* $until */)) AS until
MATCH (topic:Topic) WHERE topic.graphkit_now IS NOT NULL
WITH since, until, date(topic.graphkit_now) AS today LIMIT 1
WITH CASE WHEN since <> '' THEN date(since) WHEN until = '' THEN today - duration('P1Y') END AS first,
     CASE WHEN until <> ''
          THEN date(until) + duration(CASE size(until) WHEN 4 THEN 'P1Y' WHEN 7 THEN 'P1M' ELSE 'P1D' END)
          WHEN since = '' THEN today + duration('P1D') END AS after
MATCH (u:User)-[a:ANSWERED]->(:Topic)
WHERE (first IS NULL OR first <= date(a.answered_at)) AND (after IS NULL OR date(a.answered_at) < after)
WITH u, round(100 * round(sum(a.credit), 6), 0, 'HALF_EVEN') / 100 AS score, count(*) AS topics_answered,
     count(CASE a.solution WHEN 'accepted' THEN 1 END) AS accepted,
     count(CASE a.solution WHEN 'inferred' THEN 1 END) AS inferred,
     count(CASE WHEN a.unconfirmed THEN 1 END) AS unconfirmed
WHERE accepted + inferred + unconfirmed > 0
RETURN u.username AS username, score, accepted, inferred, unconfirmed, topics_answered
ORDER BY score DESC, accepted DESC, topics_answered DESC, username
LIMIT 20 /* $limit */
