"""The stored graph in other systems: NetworkX, Neo4j and exchange files."""
