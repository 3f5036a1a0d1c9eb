# Put DISCORD_TOKEN in a .env beside this file, then run: docker compose up -d --build
services:
  blackjack:
    build: .
    init: true
    # Any policy is safe, because the bot spaces its own logins.
    restart: unless-stopped
    env_file: .env
    volumes:
      - data:/data
    logging:
      driver: local # Unlike the default, it drops old lines.

volumes:
  data:
    name: blackjack # The manual's `docker run` uses the same one.
