"""Neo4j, through the official driver: a user's server or the private one."""
