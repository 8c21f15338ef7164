// Which topics do solutions cite most?
// These are the forum's real FAQ. accepted, inferred: the solutions that cite it.
MATCH (:Topic)-[s:SOLVED_BY]->(:Post)-[:REFERENCES]->(cited:Topic)
RETURN cited.id AS topic_id, cited.title AS title,
       count(CASE s.basis WHEN 'accepted' THEN 1 END) AS accepted,
       count(CASE s.basis WHEN 'inferred' THEN 1 END) AS inferred, cited.url AS url
ORDER BY accepted + inferred DESC, accepted DESC, topic_id
LIMIT 20 /* $limit */
