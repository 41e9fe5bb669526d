# Neo4j for those who have Docker. `kg neo4j start` needs none. See docs/neo4j.md.
#
#   export NEO4J_PASSWORD=...    # eight characters or more, and no slash
#   docker compose up --wait
#   kg load FOLDER --neo4j bolt://127.0.0.1:7687
services:
  neo4j:
    image: neo4j:5.26-community
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to eight characters or more}"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      # Without this, Browser calls outside hosts even with telemetry off.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        font-src 'self' data:; base-uri 'none'; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:7687 ws://localhost:7687
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 3s
      retries: 30

volumes:
  data:
