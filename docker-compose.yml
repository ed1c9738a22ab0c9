# docker compose up -d                 the API on EventStoreDB, at http://localhost:3000
# docker compose up -d api-postgres    the API on PostgreSQL, at http://localhost:3001
#
# Neither database publishes a port: whoever can read one can read every secret.
name: campaign-ledger

x-api: &api
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]

services:
  api:
    <<: *api
    environment:
      LEDGER_STORE: esdb://eventstoredb:2113?tls=false
      LEDGER_ADMIN_KEY: ${LEDGER_ADMIN_KEY:-}
      LEDGER_METRICS_KEY: ${LEDGER_METRICS_KEY:-}
      LEDGER_PUBLIC_URL: # These two are passed on if they are set
      LEDGER_TRUST_PROXY:
    ports: ['${API_PORT:-127.0.0.1:3000}:3000']
    volumes: ['api-data:/data']
    depends_on:
      eventstoredb: { condition: service_healthy }

  # KurrentDB is EventStoreDB's later name. This is one node without TLS or sign-in.
  eventstoredb:
    image: ${EVENTSTOREDB_IMAGE:-kurrentplatform/kurrentdb:26.1.1}
    restart: unless-stopped
    # Flags, since the variables were renamed in version 25. So was the data folder: the second mount makes the volume
    # writable in an older image, which takes its owner from there.
    command: [--insecure, --db=/var/lib/kurrentdb]
    environment:
      KURRENTDB_TELEMETRY_OPTOUT: 'true'
    volumes:
      - eventstoredb-data:/var/lib/kurrentdb
      - eventstoredb-data:/var/lib/eventstore
    healthcheck:
      test: [CMD, curl, --fail, --silent, 'http://localhost:2113/health/live']
      interval: 5s
      timeout: 5s
      retries: 24

  api-postgres:
    <<: *api
    profiles: [postgres]
    environment:
      LEDGER_STORE: postgres://ledger@postgres:5432/ledger
      PGPASSWORD: &password ${POSTGRES_PASSWORD:-ledger}
      LEDGER_ADMIN_KEY: ${LEDGER_ADMIN_KEY:-}
      LEDGER_METRICS_KEY: ${LEDGER_METRICS_KEY:-}
      LEDGER_PUBLIC_URL: # These two are passed on if they are set
      LEDGER_TRUST_PROXY:
    ports: ['${API_POSTGRES_PORT:-127.0.0.1:3001}:3000']
    volumes: ['api-postgres-data:/data']
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: ledger
      POSTGRES_PASSWORD: *password
    volumes: ['postgres-data:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP, since the server that sets the database up listens on a socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ledger]
      interval: 5s
      timeout: 5s
      retries: 24

volumes:
  api-data:
  api-postgres-data:
  eventstoredb-data:
  postgres-data:
