// Which topics do fixes and answers cite most?
// accepted, inferred, unconfirmed: the marked fixes, confirmed fixes and unconfirmed answers that cite it.
// Command: none, since no command ranks what is cited.
// No rows: No fix or answer links to another topic. `overview` counts such links of all posts, as REFERENCES.
MATCH (:Topic)-[s:SOLVED_BY|ANSWERED_BY]->(:Post)-[:REFERENCES]->(cited:Topic)
RETURN cited.id AS topic_id,
       count(CASE s.basis WHEN 'accepted' THEN 1 END) AS accepted,
       count(CASE s.basis WHEN 'inferred' THEN 1 END) AS inferred,
       count(CASE type(s) WHEN 'ANSWERED_BY' THEN 1 END) AS unconfirmed, cited.title AS title, cited.url AS url
ORDER BY accepted + inferred DESC, unconfirmed DESC, accepted DESC, topic_id
LIMIT 20 /* $limit */
