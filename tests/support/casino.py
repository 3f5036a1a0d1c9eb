"""The real bot on SimCord, as its players see it."""

import re
from contextlib import contextmanager
from types import SimpleNamespace

import discord
from discord.utils import utcnow
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.client import BlackjackBot
from bot.engine import wallets
from bot.features.tournaments import scheduler
from bot.session import reveal
from bot.store import audit, database
from bot.store.schema import snapshot_of
from bot.ui.discord import clock
from bot.ui.layout.components import button, layout, row, version_of
from bot.worker import edges
from tests.wire.messages import name_of, walk
from tests.wire.player import pause_before, tap_on


def fit_pauses_to_simcord(patch):
    # Its monotonic clock is virtual only inside the bot's own tasks, and not in a test's.
    patch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: utcnow().timestamp()))
    # It sits out a short sleep in real time.
    patch.setattr(reveal, "STEP_SECONDS", 0.001)
    patch.setattr(scheduler, "PAINT_SECONDS", 0.001)
    patch.setattr(edges, "WAIT_SECONDS", 1013)  # A loaded machine may be slow to solve.
    # It cannot settle while one task waits for another that is asleep.
    patch.setattr(database, "GATHER_SECONDS", 0)
    patch.setattr(scheduler, "TICK_SECONDS", 1009)


def components_of(message):
    return list(walk([c if isinstance(c, dict) else c.to_dict() for c in message.components]))


def text_of(message):
    texts = (c["content"] for c in components_of(message) if c["type"] == 10)
    return (
        "\n".join(filter(None, [message.content, *texts]))
        .replace("\ufe0e", "")
        .replace("\xa0", " ")
    )


def buttons_of(message):
    return {name_of(c["label"]): c for c in components_of(message) if c["type"] == 2}


def label_of(message, name):
    """The whole label of the button that `buttons_of` gives this name."""
    return buttons_of(message).get(name, {}).get("label", name)


def is_versioned(message):
    return (
        version_of([c if isinstance(c, dict) else c.to_dict() for c in message.components])
        is not None
    )


def private_message(result):
    """The one private answer to an interaction."""
    messages = result.followups or [result.response]
    assert len(messages) == 1
    assert messages[0].ephemeral
    return messages[0]


def control(message, handler):
    """The id of the component that is routed to `handler`."""
    ids = (c.get("custom_id", "") for c in components_of(message))
    return next(custom_id for custom_id in ids if re.split("[:~]", custom_id)[0] == handler)


def said(result):
    return text_of(private_message(result))


class Casino:
    def __init__(self, env, path):
        self.env, self.path = env, path
        self._tapped_at = {}
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.alice, self.bob, self.carol = map(self.member, ("Alice", "Bob", "Carol"))
        role = self.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.ada = self.member("Ada", roles=[role])

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def thread(self, name="side table"):
        thread = self.env.backend.create_thread(self.channel.id, name, self.alice.id)
        return next(handle for handle in self.channel.threads if handle.id == thread.id)

    def public(self, channel=None):
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral]

    def tables(self, channel=None):
        versioned = (m for m in self.public(channel) if is_versioned(m))
        return [m for m in versioned if "has moved down" not in text_of(m)]

    def table(self, channel=None):
        (table,) = self.tables(channel)
        return table

    def text(self, channel=None):
        return text_of(self.table(channel))

    def enabled(self, channel=None):
        """The buttons that play. Those that coach, and Clear bet, have their own tests."""
        buttons = buttons_of(self.table(channel))
        return {label for label, button in buttons.items() if not button.get("disabled")} - {
            "Hint",
            "Review",
            "Clear bet",
            "Help",
        }

    def pings(self):
        return [m for m in self.public() if "<@" in m.content]

    async def slash(self, who, name, channel=None, /, **options):
        return await who.slash(channel or self.channel, f"blackjack {name}", **options)

    async def admin(self, name, /, **options):
        with self.patience():
            return await self.ada.slash(self.channel, f"blackjack-admin {name}", **options)

    @contextmanager
    def patience(self, seconds=6):
        """For solving or drawing. Any timer due this soon runs in real time."""
        usual, self.env.settle_timeout = self.env.settle_timeout, seconds
        try:
            yield
        finally:
            self.env.settle_timeout = usual

    async def set(self, **rules):
        for rule, value in rules.items():
            assert "✅" in said(await self.admin("set", rule=rule, value=str(value)))

    async def economy(self, **settings):
        for setting, value in settings.items():
            assert "✅" in said(await self.admin("economy", setting=setting, value=str(value)))

    async def make_broke(self, who):
        await self.admin("grant", member=who, amount="1", reason="so that they have an account")
        await self.admin("take", member=who, amount="all", reason="test")

    async def wait_days(self, days):
        for _ in range(days):
            await self.wait(86_400)

    def dump(self):
        """Every row in the database."""
        with snapshot_of(self.path) as db:
            names = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
            return {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names}

    async def play(self, who, bet, channel=None):
        return await self.slash(who, "play", channel, bet=str(bet))

    async def click(self, who, label, channel=None):
        """A tap of its own: time passes first if it would be the second of a double tap."""
        await self._lift_finger(who, self.table(channel), label)
        return await who.click(self.table(channel), label=label_of(self.table(channel), label))

    async def _lift_finger(self, who, message, label):
        at, last = self._tapped_at.get(who.id, (0, None))
        parts = [c if isinstance(c, dict) else c.to_dict() for c in message.components]
        tap = tap_on(parts, label)
        if (too_soon := at + pause_before(tap, last) - self.env.now().timestamp()) > 0:
            await self.env.advance_time(too_soon)
        self._tapped_at[who.id] = self.env.now().timestamp(), tap

    async def solo(self, who, bet=None, channel=None):
        """The private table that answers the command."""
        options = {} if bet is None else {"bet": str(bet)}
        return (await self.slash(who, "solo", channel, **options)).response

    async def bj(self, who, bet=None, channel=None):
        """The table, public or private, that answers `/bj`."""
        options = {} if bet is None else {"bet": str(bet)}
        return (await who.slash(channel or self.channel, "bj", **options)).response

    async def choose(self, who, table, **choices):
        """Open Options at an own table, pick a value in each named menu, and go back."""
        with self.patience(12):
            opened = await self.tap(who, table, "Options")
            panel = table if table.ephemeral else private_message(opened)
            for name, value in choices.items():
                await who.select(panel, [str(value)], custom_id=control(panel, f"options-{name}"))
        await self.tap(who, panel, "Done")

    async def tap(self, who, message, label):
        """On any message, and never as the second of a double tap."""
        await self._lift_finger(who, message, label)
        return await who.click(message, label=label_of(message, label))

    async def post_button(self, custom_id):
        """A public message of the bot's, with one button."""
        channel = self.bot.get_partial_messageable(self.channel.id)
        await channel.send(view=layout(row(button("Tap", custom_id))))
        return self.public()[-1]

    def ids(self):
        return {label: button["custom_id"] for label, button in buttons_of(self.table()).items()}

    async def bet_by_form(self, who, amount):
        return await who.submit_modal(await self.click(who, "Bet…"), {"amount": str(amount)})

    async def deal(self, *bettors, bet=100, channel=None):
        for who in bettors:
            await self.play(who, bet, channel)
        for who in bettors:
            await self.click(who, "Deal", channel)

    async def wait(self, seconds):
        with self.patience(30):
            await self.env.advance_time(seconds)

    async def chips(self, who):
        """Free and staked, in chips."""
        held = await self.bot.engine.read(wallets.balance, self.guild.id, who.id)
        return held.free / 100, held.staked / 100

    async def deny(self, *permissions, channel=None):
        denied = discord.Permissions(**dict.fromkeys(permissions, True))
        overwrite = Overwrite(self.bot.user.id, OverwriteType.MEMBER, 0, denied.value)
        self.env.backend.set_overwrite((channel or self.channel).id, overwrite)
        await self.env.settle()

    async def restart(self):
        await self.stop()
        await self.env.restart_bot(BlackjackBot(self.path, self.bot.worker))

    async def stop(self):
        try:
            await self.env.settle()
        finally:  # An open database would keep the interpreter from ever exiting.
            await self.bot.close()

    def requests(self, method, path=""):
        return [r for r in self.env.http_requests if r.method == method and path in r.path]

    def audit(self):
        with snapshot_of(self.path) as db:
            return list(audit.problems(db))
