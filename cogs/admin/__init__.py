"""The admin feature's cog. It has many commands, so they are in a module for each topic."""

from bot.client import BlackjackBot

TOPICS = ("rules", "panel", "community", "language", "economy", "moderation", "check", "log")


async def setup(bot: BlackjackBot) -> None:
    for topic in TOPICS:
        await bot.load_extension(f"cogs.admin.{topic}")
