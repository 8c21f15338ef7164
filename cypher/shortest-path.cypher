// How are two topics connected? (drawing)
// Through links, quotes, errors and similarity, not through people or categories, which join everything.
// from, to: topic ids; by default, the first and the last topic of the largest cluster.
// Command: none, since no command finds paths.
// No rows: No path of up to 20 steps joins the two topics. Choose others with from and to.
OPTIONAL MATCH (t:Topic)-[:IN_CLUSTER]->(:Cluster {id: 1})
WITH min(t.id) AS first, max(t.id) AS last, 0 /* $from */ AS from, 0 /* $to */ AS to
MATCH (a:Topic {id: CASE from WHEN 0 THEN first ELSE from END})
MATCH (b:Topic {id: CASE to WHEN 0 THEN last ELSE to END})
MATCH path = shortestPath((a)-[:SIMILAR_TO|REFERENCES|QUOTES|LINKS_TO|REPORTS|IN_TOPIC*0..20]-(b))
RETURN path, length(path) AS steps
