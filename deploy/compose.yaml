# One Linux machine. Fill in footlight.env, nginx.conf and turnserver.conf beside this file, then:
#   POSTGRES_PASSWORD=... docker compose up -d
# Video needs the machine's own network, so that addresses and UDP arrive unchanged.
name: footlight

x-certificate: &certificate /etc/ssl/footlight:/etc/ssl/footlight:ro

services:
  site:
    build: { context: .., dockerfile: deploy/Dockerfile }
    init: true
    network_mode: host
    env_file: footlight.env
    environment:
      FOOTLIGHT_HOST: 127.0.0.1
      DATABASE_URL: postgres://footlight:${POSTGRES_PASSWORD:?}@127.0.0.1/footlight
    volumes: [site:/srv/.data, *certificate]
    depends_on:
      database: { condition: service_healthy }
    stop_grace_period: 30s
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: footlight
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    ports: ['127.0.0.1:5432:5432']
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U footlight
      interval: 5s
    restart: unless-stopped

  proxy:
    image: nginx:stable
    network_mode: host
    volumes: [./nginx.conf:/etc/nginx/conf.d/default.conf:ro, *certificate]
    restart: unless-stopped

  relay:
    image: coturn/coturn:4
    network_mode: host
    volumes: [./turnserver.conf:/etc/coturn/turnserver.conf:ro, *certificate]
    restart: unless-stopped

volumes:
  site:
  database:
