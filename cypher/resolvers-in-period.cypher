// Who solved the most in a period?
// since, until: dates such as 2024-06-30, both included. By default, the year up to the forum's "now".
WITH '' /* $since */ AS since, '' /* $until */ AS until
MATCH (topic:Topic) WHERE topic.graphkit_now IS NOT NULL
WITH since, until, topic.graphkit_now AS now LIMIT 1
WITH since, CASE until WHEN '' THEN date(now) ELSE date(until) END AS last
WITH last, CASE since WHEN '' THEN last - duration('P1Y') ELSE date(since) END AS first
MATCH (u:User)-[a:ANSWERED]->(:Topic) WHERE first <= date(a.answered_at) <= last
WITH u, round(sum(a.credit), 2) AS score, count(*) AS topics_answered,
     count(CASE a.solution WHEN 'accepted' THEN 1 END) AS accepted,
     count(CASE a.solution WHEN 'inferred' THEN 1 END) AS inferred,
     count(CASE WHEN a.unconfirmed THEN 1 END) AS unconfirmed
WHERE accepted + inferred + unconfirmed > 0
RETURN u.username AS username, score, accepted, inferred, unconfirmed, topics_answered
ORDER BY score DESC, accepted DESC, topics_answered DESC, username
LIMIT 20 /* $limit */
