# A Neo4j server of your own, in place of the private one:
#   export NEO4J_PASSWORD=...   (8 characters or more)
#   docker compose up --detach --wait
#   gerograph --neo4j bolt://127.0.0.1:7687 run
services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 characters or more}"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://localhost:7474"]
      interval: 3s
      retries: 40
    stop_grace_period: 1m  # a clean stop takes longer than the default 10 s
    restart: unless-stopped

volumes:
  neo4j-data:
