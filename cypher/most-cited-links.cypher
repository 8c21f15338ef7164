// Which outside pages do solutions cite most?
// accepted, inferred: the solutions that cite it.
MATCH (:Topic)-[s:SOLVED_BY]->(:Post)-[:LINKS_TO]->(link:Link)
RETURN link.url AS url,
       count(CASE s.basis WHEN 'accepted' THEN 1 END) AS accepted,
       count(CASE s.basis WHEN 'inferred' THEN 1 END) AS inferred
ORDER BY accepted + inferred DESC, accepted DESC, url
LIMIT 20 /* $limit */
