// What is in the database?
// Nodes by label and relationships by type. A GraphkitPush row means that a push has not finished.
// Command: stats
// No rows: The database is empty. Load a graph with `graphkit neo4j push`.
CALL () {
  MATCH (n) UNWIND labels(n) AS name
  RETURN 'node' AS kind, name, count(*) AS count
  UNION ALL
  MATCH ()-[r]->()
  RETURN 'relationship' AS kind, type(r) AS name, count(*) AS count
}
RETURN kind, name, count
ORDER BY kind, count DESC, name
