# Put DISCORD_TOKEN in .env, then: docker compose up -d
# docs/hosting.md says how to turn PostgreSQL on.
services:
  bot:
    build: .
    env_file: .env
    restart: unless-stopped
    stop_grace_period: 30s
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tableside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tableside]
      interval: 5s

volumes:
  data:
  postgres:
