// Whom does PageRank put first on the help network? (GDS)
// Rank flows from asker to answerer, by the topics replied in. The scores are scaled to add up to 1.
// It needs the Graph Data Science plug-in, which `graphkit neo4j up --gds` adds.
// Command: resolvers
// No rows: Nobody replied in another person's topic, so there is no help network.
MATCH (helper:User)-[h:HELPED]->(asker:User)
WITH gds.graph.project('graphkit-' + randomUUID(), asker, helper, {relationshipProperties: h {.topics}}) AS network
WHERE network.graphName IS NOT NULL
CALL gds.pageRank.stream(network.graphName, {
  relationshipWeightProperty: 'topics', dampingFactor: 0.85, tolerance: 1e-10, maxIterations: 500, scaler: 'L1Norm'
}) YIELD nodeId, score
WITH network, collect({user: gds.util.asNode(nodeId), pagerank: score}) AS scores
CALL gds.graph.drop(network.graphName) YIELD graphName
UNWIND scores AS each
WITH each.user AS u, round(each.pagerank, 9) AS pagerank
RETURN u.username AS username, pagerank, u.rank AS resolver_rank, u.score AS score, u.people_helped AS people_helped
ORDER BY pagerank DESC, username
LIMIT 20 /* $limit */
