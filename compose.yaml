# Web, workers, PostgreSQL and Redis. See docs/deployment.md.
x-lexreview: &lexreview
  build: .
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    DATABASE_URL: postgres://lexreview:${POSTGRES_PASSWORD:?choose a password of letters and digits}@postgres/lexreview
    REDIS_URL: redis://redis
    LEXREVIEW_URL: ${LEXREVIEW_URL:-}

services:
  web:
    <<: *lexreview
    command: lexreview serve --host 0.0.0.0 --no-worker
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
  worker:
    <<: *lexreview
    command: celery -A lexreview worker
    depends_on:
      web: {condition: service_healthy} # it migrates the database
  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: lexreview
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U lexreview
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  postgres:
