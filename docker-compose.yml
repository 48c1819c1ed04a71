# Production. Copy .env.example to .env and fill it in; docs/running.md has the rest.

# By default Docker keeps a container's log for ever.
x-logging: &logging
  driver: json-file
  options: { max-size: 20m, max-file: "5" }

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  logging: *logging
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    FREECELL_PRODUCTION: "1"
    FREECELL_SECRET_KEY: ${FREECELL_SECRET_KEY:?set it in .env}
    FREECELL_DAILY_KEY: ${FREECELL_DAILY_KEY:?set it in .env}
    FREECELL_HOSTS: ${FREECELL_HOSTS:?set it in .env}
    FREECELL_MAIL_URL: ${FREECELL_MAIL_URL:?set it in .env}
    FREECELL_MAIL_FROM: ${FREECELL_MAIL_FROM:-}
    FREECELL_CONTACT: ${FREECELL_CONTACT:-}
    FREECELL_LIMIT_FACTOR: ${FREECELL_LIMIT_FACTOR:-}
    FREECELL_PROXY_COUNT: ${FREECELL_PROXY_COUNT:-}
    FREECELL_METRICS_TOKEN: ${FREECELL_METRICS_TOKEN:-}
    FREECELL_SENTRY_DSN: ${FREECELL_SENTRY_DSN:-}
    FREECELL_GOOGLE_CLIENT_ID: ${FREECELL_GOOGLE_CLIENT_ID:-}
    FREECELL_GOOGLE_CLIENT_SECRET: ${FREECELL_GOOGLE_CLIENT_SECRET:-}
    FREECELL_GITHUB_CLIENT_ID: ${FREECELL_GITHUB_CLIENT_ID:-}
    FREECELL_GITHUB_CLIENT_SECRET: ${FREECELL_GITHUB_CLIENT_SECRET:-}
    DATABASE_URL: postgres://freecell:${POSTGRES_PASSWORD:?set it in .env}@postgres/freecell
    REDIS_URL: redis://redis:6379/0
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-often: &often
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 60s

# Workers and beat touch this file for as long as they are doing their work.
x-alive: &alive
  <<: *often
  test: ["CMD-SHELL", "find $$FREECELL_DATA_DIR/alive -mmin -1 | grep -q ."]

services:
  migrate:
    <<: *app
    command: ["freecell", "migrate", "--no-input"]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *app
    command: ["freecell", "serve", "--web-only", "--host", "0.0.0.0", "--processes", "2"]
    healthcheck:
      <<: *often
      test:
        - CMD
        - python
        - -c
        - "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"

  light:
    <<: *app
    command: ["freecell", "worker", "light"]
    healthcheck: *alive

  slow:
    <<: *app
    command: ["freecell", "worker", "slow"]
    cpu_shares: 128 # a process's niceness counts only within its own container
    healthcheck: *alive

  mail:
    <<: *app
    command: ["freecell", "worker", "mail", "--processes", "1"]
    healthcheck: *alive

  beat:
    <<: *app
    command: ["freecell", "beat"]
    healthcheck: *alive

  proxy:
    image: caddy:2
    restart: unless-stopped
    logging: *logging
    user: "10001"
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    command: ["sh", "/etc/caddy/caddy.sh", "run", "--config", "/etc/caddy/Caddyfile"]
    ports: ["80:80", "443:443", "443:443/udp"] # the last is for HTTP/3
    networks: [default, public]
    environment:
      FREECELL_HOSTS: ${FREECELL_HOSTS:?set it in .env}
      FREECELL_TRUSTED_PROXIES: ${FREECELL_TRUSTED_PROXIES:-}
      XDG_CONFIG_HOME: /tmp
      XDG_DATA_HOME: /tmp
    volumes:
      - ./deploy:/etc/caddy:ro
      # On /tmp, because a new volume takes its folder's permissions, and any user may write there.
      - certificates:/tmp
    depends_on:
      web: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    logging: *logging
    user: postgres
    shm_size: 256mb
    command: ["postgres", "-c", "max_connections=300"]
    environment:
      POSTGRES_USER: freecell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      <<: *often
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "freecell"]

  # Holds only waiting jobs and counters, which are all asked for again, so it saves nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    logging: *logging
    user: redis
    command: ["redis-server", "--save", ""]
    healthcheck:
      <<: *often
      test: ["CMD", "redis-cli", "ping"]

networks:
  # To a container with no IPv6, Docker relays every IPv6 visitor from one address of its own.
  public:
    enable_ipv6: true
    ipam:
      config: [{ subnet: "fd6c:3e1b:92a7::/64" }] # private; Docker before 27 cannot choose one

volumes:
  database:
  certificates:
