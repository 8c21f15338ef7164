// How many questions came each month, and what became of them?
// The six counts after `requests` add up to it. Announcements and the like count only among the topics.
// Command: stats --since MONTH --until MONTH
// No rows: No topic has a date.
MATCH (t:Topic) WHERE t.in_dump AND t.created_at IS NOT NULL
RETURN left(toString(t.created_at), 7) AS month, count(*) AS topics, count(t.outcome) AS requests,
       count(CASE t.status WHEN 'accepted' THEN 1 END) AS accepted,
       count(CASE t.status WHEN 'inferred' THEN 1 END) AS inferred,
       count(CASE t.outcome WHEN 'answered' THEN 1 END) AS unconfirmed,
       count(CASE t.outcome WHEN 'waiting' THEN 1 END) AS waiting,
       count(CASE t.outcome WHEN 'open' THEN 1 END) AS open,
       count(CASE t.outcome WHEN 'unanswered' THEN 1 END) AS unanswered,
       round(percentileCont(t.hours_to_solution, 0.5), 1) AS median_hours_to_solution
ORDER BY month DESC
LIMIT 24 /* $limit */
