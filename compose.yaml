# The Procfile's processes, with their database and broker. Put the Slack and model settings,
# and a POSTGRES_PASSWORD of letters and digits, in .env.

x-deckmate: &deckmate
  build: .
  env_file: .env
  environment:
    DATABASE_URL: postgresql://deckmate:${POSTGRES_PASSWORD:?add it to .env}@postgres/deckmate
    REDIS_URL: redis://redis:6379/0
    DECKMATE_HOME: /data
    PORT: "3000"
    # Reachable from this file's network alone, since the port is not published.
    DECKMATE_METRICS_HOST: 0.0.0.0
    DECKMATE_METRICS_PORT: "9464"
  volumes:
    - models:/data
  init: true
  restart: unless-stopped
  # Time for the steps under way to finish.
  stop_grace_period: 2m
  depends_on:
    release: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  release:
    <<: *deckmate
    command: migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *deckmate
    command: bot
    # For a proxy that ends TLS. Socket Mode needs none.
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:3000/healthz')"]

  worker:
    <<: *deckmate
    command: worker

  editor:
    <<: *deckmate
    command: worker --edits

  scheduler:
    <<: *deckmate
    command: scheduler

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: deckmate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?add it to .env}
    volumes:
      - database:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, deckmate]
      interval: 5s

  redis:
    image: redis:7
    # Nothing in it needs to survive.
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
  models:
