name: jaliz

# Docker keeps a container's whole log unless it is told otherwise.
x-logging: &logging
  driver: json-file
  options: {max-size: 10m, max-file: "3"}

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Containerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://jaliz:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/jaliz
    REDIS_URL: redis://redis/0
  volumes: [data:/data]
  init: true
  restart: unless-stopped
  logging: *logging
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_started}

services:
  migrate:
    <<: *site
    command: jaliz migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *site
    command: jaliz web --host 0.0.0.0 --port 8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *site
    command: jaliz worker --no-mail

  mail:
    <<: *site
    command: jaliz mail
    deploy: {replicas: 2}

  bots:
    <<: *site
    command: jaliz bots

  beat:
    <<: *site
    command: jaliz beat

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: jaliz
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped
    logging: *logging
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, jaliz]
      interval: 5s

  # Redis holds nothing that the database does not, so it keeps nothing on disk.
  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped
    logging: *logging

  caddy:
    image: caddy:2
    command: sh /etc/caddy/start.sh
    environment:
      SITE_URL: ${SITE_URL:?set it in deploy/.env}
      UPSTREAM: web:8000
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, ./start-caddy.sh:/etc/caddy/start.sh:ro, caddy:/data]
    restart: unless-stopped
    logging: *logging

# On an IPv4 network, Caddy would take every IPv6 visitor for the gateway, and they would share one rate limit.
networks:
  default:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd6a:616c:697a::/64"}]

volumes:
  caddy:
  data:
  postgres:
