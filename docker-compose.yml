# docker compose up -d --build
# Settings go in a file called .env beside this one, such as PERIAPSIS_PUBLIC_ADDRESS=play.example.org.
# For a config file, write deploy/config/server.toml and set PERIAPSIS_CONFIG=/etc/periapsis/server.toml.
x-service: &service
  # A published port can pass through Docker's proxy, behind which all players have one address.
  network_mode: host
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local
    options:
      max-size: 10m
      max-file: "5"

services:
  # The image has the health check, and keeps the admin port on loopback.
  server:
    <<: *service
    build:
      context: .
      dockerfile: deploy/Dockerfile
    image: periapsis
    env_file:
      - path: .env
        required: false
    volumes:
      - state:/var/lib/periapsis
      - ./deploy/config:/etc/periapsis:ro

  # docker compose --profile prometheus up -d
  prometheus:
    <<: *service
    profiles: [prometheus]
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.size=1GB
      - --web.listen-address=127.0.0.1:9090
    volumes:
      - metrics:/prometheus
      - ./deploy/prometheus:/etc/prometheus:ro

volumes:
  state:
  metrics:
