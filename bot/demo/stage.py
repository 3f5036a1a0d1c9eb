"""Sets up the demo's server, its people and a waiting table."""

import asyncio
import contextvars
from collections.abc import Callable, Hashable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar, TypeVarTuple, cast

import discord
import simcord

from bot.client import BlackjackBot
from bot.demo.realtime import run_in_real_time
from bot.demo.typed import TypedCommands
from bot.engine.admin import Admin
from bot.features.admin import settings
from bot.game.people import Person
from bot.game.rules import CLASSIC
from bot.game.table.modes.solo import games_offered
from bot.odds.rules import odds_rules
from bot.store import database
from bot.ui.discord.emojis import pictures
from bot.worker import jobs
from bot.worker.pool import Priority, Worker

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

QUICK_SECONDS = 0.7
TOPIC = "Type /bj 100. Be Alice, Bob or Ada the admin with Viewing as."
INTRODUCTION = (
    "This is the real bot on a stand-in for Discord. **Type `/bj 100`**, or tap a "
    "bet. To try **Set up**, choose Ada the admin under Viewing as.\n"
    "-# Unlike on Discord: countdowns change only when the page does, a second tab needs Refresh, "
    "and a slow answer may be called uncertain just before it arrives."
)


class _OffstageWorker(Worker):
    """A worker whose jobs are declared external to SimCord.

    Otherwise SimCord would freeze the page until each job was done.
    """

    env: simcord.Env

    async def run(
        self,
        job: Callable[[*Arguments], T],
        *args: *Arguments,
        priority: Priority = Priority.FIGURES,
        asker: Hashable = None,
    ) -> T:
        running = super().run(job, *args, priority=priority, asker=asker)
        task = contextvars.Context().run(asyncio.create_task, running)
        await asyncio.wait([task], timeout=QUICK_SECONDS)  # Most answer within the click.
        return cast(T, await self.env.external_wait(task, reason="the odds worker"))


async def run_demo(announce: Callable[[str], None]) -> None:
    """Run the demo on a temporary database, and call `announce` with its URL when it is ready."""
    database.GATHER_SECONDS = 0  # SimCord stalls while one task waits for another that is asleep.
    with TemporaryDirectory(prefix="blackjack-demo-") as folder:
        worker = _OffstageWorker()
        bot = BlackjackBot(Path(folder) / "demo.db", worker)
        try:
            # A timer due within `settle_timeout` is waited out, with the page frozen.
            async with simcord.run(bot, shard_count=1, settle_timeout=1) as env:
                worker.env = env
                warming = asyncio.create_task(_warm_up(worker))
                try:
                    await _perform(env, bot, announce)
                finally:
                    warming.cancel()
        finally:
            await bot.close()


async def _warm_up(worker: Worker) -> None:
    """Solve each game ahead of time, because the page freezes while Options waits for its edges."""
    for rules in games_offered(CLASSIC).values():
        await Worker.run(worker, jobs.house_edge, odds_rules(rules))


async def emoji_assets(bot: BlackjackBot) -> dict[str, tuple[str, bytes]]:
    """The card emojis' images by URL, for the preview. SimCord keeps no uploaded image."""
    images = pictures()
    return {
        f"https://cdn.simcord.invalid/emojis/{emoji.id}.png": (
            f"{emoji.name}.png",
            images[emoji.name],
        )
        for emoji in await bot.fetch_application_emojis()
    }


async def _perform(env: simcord.Env, bot: BlackjackBot, announce: Callable[[str], None]) -> None:
    env.backend.bot_user.name = "Blackjack"
    guild = env.create_guild("Demo")
    channel = guild.create_text_channel("blackjack", topic=TOPIC)
    staff = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    alice, bob = (guild.add_member(env.create_user(name)) for name in ("Alice", "Bob"))
    ada = guild.add_member(env.create_user("Ada"), roles=[staff])
    admin = Admin(guild.id, Person(ada.id, ada.name), "The demo's accounts are all new")
    await bot.engine.write(settings.set_economy, admin, "gift_account_days", 0)
    await env.settle()  # The bot has just joined, and posts its welcome.
    await bot.get_partial_messageable(channel.id).send(INTRODUCTION)
    await alice.slash(channel, "blackjack play")
    assets, people = await emoji_assets(bot), [alice, bob, ada]
    async with env.preview(channel, viewers=people, layout="channel", assets=assets) as page:
        announce(page.url)
        await run_in_real_time(env, page, TypedCommands(bot, channel, people).run_new_ones)
