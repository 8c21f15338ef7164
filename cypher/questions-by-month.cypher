// How many questions came each month, and what became of them?
MATCH (t:Topic) WHERE t.in_dump AND t.created_at IS NOT NULL
RETURN left(toString(t.created_at), 7) AS month, count(*) AS topics,
       count(CASE t.status WHEN 'accepted' THEN 1 END) AS accepted,
       count(CASE t.status WHEN 'inferred' THEN 1 END) AS inferred,
       count(CASE t.status WHEN 'unanswered' THEN 1 END) AS unanswered,
       round(percentileCont(t.hours_to_solution, 0.5), 1) AS median_hours_to_solution
ORDER BY month DESC
LIMIT 24 /* $limit */
