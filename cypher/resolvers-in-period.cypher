// Who solved the most in a period?
// since, until: dates such as 2024-06-30, both included. By default, the forum's last year.
WITH '' /* $since */ AS since, '' /* $until */ AS until
MATCH (topic:Topic)
WITH since, until, max(topic.last_posted_at) AS latest
WITH since, CASE until WHEN '' THEN date(latest) ELSE date(until) END AS last
WITH last, CASE since WHEN '' THEN last - duration('P1Y') ELSE date(since) END AS first
MATCH (u:User)-[a:ANSWERED]->(:Topic) WHERE first <= date(a.answered_at) <= last
RETURN u.username AS username, round(sum(a.credit), 2) AS score,
       count(CASE a.solution WHEN 'accepted' THEN 1 END) AS accepted,
       count(CASE a.solution WHEN 'inferred' THEN 1 END) AS inferred,
       count(*) AS topics_answered
ORDER BY score DESC, accepted DESC, topics_answered DESC, username
LIMIT 20 /* $limit */
