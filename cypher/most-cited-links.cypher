// Which outside pages do fixes and answers cite most?
// accepted, inferred, unconfirmed: the marked fixes, confirmed fixes and unconfirmed answers that cite it.
// Command: none, since no command ranks what is cited.
// No rows: No fix or answer links to a page outside the forum. `overview` counts the links of all posts.
MATCH (:Topic)-[s:SOLVED_BY|ANSWERED_BY]->(:Post)-[:LINKS_TO]->(link:Link)
RETURN count(CASE s.basis WHEN 'accepted' THEN 1 END) AS accepted,
       count(CASE s.basis WHEN 'inferred' THEN 1 END) AS inferred,
       count(CASE type(s) WHEN 'ANSWERED_BY' THEN 1 END) AS unconfirmed, link.url AS url
ORDER BY accepted + inferred DESC, unconfirmed DESC, accepted DESC, url
LIMIT 20 /* $limit */
