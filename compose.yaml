# Put POSTGRES_PASSWORD and Qinghe's settings in .env. See docs/running/install.md.
x-qinghe: &qinghe
  build: .
  env_file: .env
  environment:
    # Apart from the URL, where a password with @ or / would need escaping.
    DATABASE_URL: postgres://qinghe@database/qinghe
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
  volumes:
    - keys:/data
  restart: unless-stopped
  stop_grace_period: 2m
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: qinghe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U qinghe
      interval: 2s
      retries: 30
  serve:
    <<: *qinghe
    ports:
      - 127.0.0.1:3000:3000
  worker:
    <<: *qinghe
    command: worker

volumes:
  database:
  keys:
