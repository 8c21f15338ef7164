// Which communities do the topics that report errors form? (GDS)
// Leiden on the SIMILAR_TO ties among those topics. in_cluster: how many are in the cluster that holds most.
// It needs the Graph Data Science plug-in, which `graphkit neo4j up --gds` adds.
// Command: none, since `clusters` groups all topics, and on more ties than the graph stores.
// No rows: No two topics that report errors resemble each other. `top-errors` lists the errors singly.
MATCH (a:Topic)-[tie:SIMILAR_TO]->(b:Topic)
WHERE EXISTS { (a)<-[:IN_TOPIC]-(:Post)-[:REPORTS]->() } AND EXISTS { (b)<-[:IN_TOPIC]-(:Post)-[:REPORTS]->() }
WITH a, b, tie ORDER BY a.id, b.id
WITH gds.graph.project('graphkit-' + randomUUID(), a, b, {relationshipProperties: tie {.weight}},
                       {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS network
WHERE network.graphName IS NOT NULL
CALL gds.leiden.stream(network.graphName, {relationshipWeightProperty: 'weight', randomSeed: 0, concurrency: 1})
YIELD nodeId, communityId
WITH network, communityId, gds.util.asNode(nodeId) AS t ORDER BY t.id
WITH network, communityId, collect(t) AS members
WITH network, collect(members) AS communities
CALL gds.graph.drop(network.graphName) YIELD graphName
UNWIND communities AS members
WITH members, head(COLLECT {
       UNWIND members AS t MATCH (t)-[:IN_CLUSTER]->(c:Cluster)
       WITH c, count(*) AS topics RETURN [c.label, topics] ORDER BY topics DESC, c.id
     }) AS cluster, head(COLLECT {
       UNWIND members AS t MATCH (t)<-[:IN_TOPIC]-(:Post)-[:REPORTS]->(e:Error)
       WITH e, count(DISTINCT t) AS topics RETURN [e.signature, topics] ORDER BY e.generic, topics DESC, e.id
     }) AS error
RETURN size(members) AS topics, cluster[1] AS in_cluster, cluster[0] AS cluster, error[1] AS with_error,
       error[0] AS error, [t IN members | t.id] AS topic_ids
ORDER BY topics DESC, topic_ids
LIMIT 20 /* $limit */
