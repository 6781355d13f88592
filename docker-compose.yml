# docker compose up -d --build
# Settings go in a file called .env beside this one, such as PERIAPSIS_PUBLIC_ADDRESS=play.example.org.
services:
  server:
    build:
      context: .
      dockerfile: deploy/Dockerfile
    image: periapsis
    # A published port can pass through Docker's proxy, behind which all players have one address.
    network_mode: host
    env_file:
      - path: .env
        required: false
    volumes:
      - state:/var/lib/periapsis
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  state:
