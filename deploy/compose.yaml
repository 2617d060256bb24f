# Copy env.example to .env and fill it in, then run `docker compose up --detach --build` in this folder.

x-evensides: &evensides
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  environment:
    EVENSIDES_URL: ${EVENSIDES_URL:?Set it in deploy/.env}
    EVENSIDES_TIME_ZONE: ${EVENSIDES_TIME_ZONE:-UTC}
    # A proxy on the host reaches the site from the network's gateway.
    EVENSIDES_PROXIES: ${SUBNET:-172.30.83.0/24}
    DATABASE_URL: postgres://evensides:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/evensides
    REDIS_URL: redis://redis:6379/0
    RIOT_API_KEY: ${RIOT_API_KEY:-}
    DISCORD_APP_ID: ${DISCORD_APP_ID:-}
    DISCORD_PUBLIC_KEY: ${DISCORD_PUBLIC_KEY:-}
    DISCORD_BOT_TOKEN: ${DISCORD_BOT_TOKEN:-}
    DISCORD_CLIENT_SECRET: ${DISCORD_CLIENT_SECRET:-}
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *evensides
    command: [serve, --host, 0.0.0.0, --processes, "2"]
    ports:
      - 127.0.0.1:${PORT:-8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 1m

  worker:
    <<: *evensides
    command: [worker]

  beat:
    <<: *evensides
    command: [beat]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: evensides
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because during its first start the server answers on its socket before it is ready.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, evensides]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds only wake-up calls and counters, so it saves nothing.
    command: [redis-server, --save, ""]

networks:
  default:
    ipam:
      config:
        - subnet: ${SUBNET:-172.30.83.0/24}

volumes:
  data:
  postgres:
