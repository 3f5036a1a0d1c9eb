FROM python:3.13-slim

COPY pyproject.toml README.md /source/
COPY bot /source/bot
COPY cogs /source/cogs
RUN pip install --no-cache-dir /source \
    && rm -r /source \
    && useradd --uid 10001 --create-home blackjack \
    && install -d -o blackjack -m 700 /data

USER blackjack
WORKDIR /data
# Mount a volume at /data. There is no VOLUME line, because Railway is reported to refuse one.
ENV BLACKJACK_DB=/data/blackjack.db
HEALTHCHECK --start-period=60s CMD ["blackjack-bot", "status"]
ENTRYPOINT ["blackjack-bot"]
