"""Welcoming a new server, and the buttons, menus and forms of Set up."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import discord
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.features.admin import channel_check
from bot.features.admin.messages import allowed_channels, channels_form
from bot.features.admin.panel.pages import SET_UP
from bot.features.onboarding import pages, service, sizes, store, welcome
from bot.features.onboarding.draft import Draft
from bot.features.onboarding.pages import NOT_SET, ReadyMade, Step
from bot.features.onboarding.refusals import SetUpWhy
from bot.features.onboarding.service import Outlook
from bot.features.onboarding.sizes import Size
from bot.features.onboarding.store import Balances
from bot.game.economy import Currency
from bot.game.parsing.currency import CUSTOM_EMOJI
from bot.game.parsing.options import ECONOMY_OPTIONS
from bot.game.refusals import Refusal
from bot.session.ports import Undelivered
from bot.store.displays import Place
from bot.store.servers import NO_CHANNEL
from bot.ui.discord.delivery import NO_PINGS
from bot.ui.discord.failures import deliver
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import Layout, chosen
from bot.ui.layout.forms import entered
from bot.ui.layout.routes import Arguments, Route
from bot.ui.words.language import language_of, pgettext, speaking
from bot.ui.words.options import read_change
from cogs.admin.base import AdminCog, guild_of, is_admin
from cogs.admin.check import required_role
from cogs.admin.economy import servers_emoji, switch_words

DRAFT_SECONDS = 3600


@dataclass
class _Run:
    """An admin's way through Set up. Its ticket is the id of the tap that started it."""

    ticket: int
    admin: Admin
    draft: Draft
    balances: Balances | None


class OnboardingCog(AdminCog):
    """The welcome and Set up. A draft is kept in memory, and a lost one starts again."""

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self._runs: dict[int, _Run] = {}  # By ticket.
        bot.router.add(SET_UP, self.set_up_clicked)
        self._add_step(pages.GO_TO, self.step_clicked)
        self._add_step(pages.PICK_CHANNELS, self.channels_picked)
        self._add_step(pages.ONE_CHANNEL, self.channel_clicked)
        self._add_step(pages.PICK_LANGUAGE, self.language_picked)
        self._add_step(pages.PICK_ZONE, self.zone_picked)
        self._add_step(pages.PICK_CURRENCY, self.currency_clicked)
        self._add_step(pages.CURRENCY_FORM, self.own_currency_clicked)
        self._add_step(pages.CURRENCY_TYPED, self.currency_typed)
        self._add_step(pages.PICK_SIZE, self.size_clicked)
        self._add_step(pages.KEEP_ROLE_PRICES, self.keep_role_prices_clicked)
        self._add_step(pages.SAVE, self.save_clicked)
        self._add_step(pages.CANCEL_AND_SAVE, self.cancelling_confirmed)
        self.add_route(pages.INVITE, self.invite_clicked)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")  # It may have added the bot while that was off.
    async def welcome_if_new(self, guild: discord.Guild) -> None:
        await welcome.post_once(self.engine, self.bot.languages, guild)

    async def set_up_clicked(self, reply: Reply, after_an_import: bool) -> None:
        """Start Set up in a new private message. After an import, start with a size that fits."""
        if not await is_admin(self.engine, reply):
            raise Refusal(SetUpWhy.FOR_ADMINS)
        run = await self._start(reply, Admin(reply.place.server_id, reply.person))
        if after_an_import:
            await self._choose_size(run, Size.FIT)
        await reply.say(
            await self._page(reply, run, Step.SIZE if after_an_import else Step.CHANNELS)
        )

    async def step_clicked(self, reply: Reply, run: _Run, step: Step) -> None:
        await self._show(reply, run, step)

    async def channels_picked(self, reply: Reply, run: _Run) -> None:
        data: Any = reply.interaction.data
        await self._show(
            reply, run, Step.CHANNELS, channels=tuple(sorted(map(int, data["values"])))
        )

    async def channel_clicked(self, reply: Reply, run: _Run, channel_id: int) -> None:
        await self._show(reply, run, Step.CHANNELS, channels=(channel_id,) if channel_id else ())

    async def language_picked(self, reply: Reply, run: _Run) -> None:
        await self._show(reply, run, Step.LANGUAGE, language=_picked(reply))

    async def zone_picked(self, reply: Reply, run: _Run) -> None:
        await self._show(reply, run, Step.LANGUAGE, time_zone=_picked(reply))

    async def currency_clicked(self, reply: Reply, run: _Run, key: ReadyMade) -> None:
        await self._show(reply, run, Step.CURRENCY, currency=_currencies(reply, run)[key])

    async def own_currency_clicked(self, reply: Reply, run: _Run) -> None:
        await reply.show_form(pages.currency_form(run.ticket, run.draft.wanted.currency))

    async def currency_typed(self, reply: Reply, run: _Run) -> None:
        typed = entered(reply.interaction)
        name, emoji = (
            str(read_change(ECONOMY_OPTIONS[key], typed[key]) or "") if typed[key].strip() else ""
            for key in ("currency_name", "currency_emoji")
        )
        if custom := CUSTOM_EMOJI.fullmatch(emoji):
            emoji = await servers_emoji(reply, custom)
        await self._show(reply, run, Step.CURRENCY, currency=Currency(name, emoji))

    async def size_clicked(self, reply: Reply, run: _Run, size: Size) -> None:
        await self._choose_size(run, size)
        await self._show(reply, run, Step.SIZE)

    async def keep_role_prices_clicked(self, reply: Reply, run: _Run) -> None:
        await self._show(reply, run, Step.REVIEW, role_prices=run.draft.present.role_prices)

    async def save_clicked(self, reply: Reply, run: _Run) -> None:
        """Save the draft, or ask first if that would shut out a tournament."""
        outlook = await self.engine.read(service.outlook, run.admin.server_id, run.draft)
        if outlook.shut_out:
            await reply.show_form(
                channels_form(pages.CANCEL_AND_SAVE, run.ticket, outlook.shut_out, "")
            )
        else:
            await self._save(reply, run, None, "")

    async def cancelling_confirmed(self, reply: Reply, run: _Run, agreed: int) -> None:
        await self._save(reply, run, agreed, entered(reply.interaction)["reason"].strip())

    async def invite_clicked(self, reply: Reply, admin: Admin, channel_id: int) -> None:
        """Post a Play button in a channel where play is allowed, and point the admin to it."""
        channel = self.bot.get_partial_messageable(channel_id, guild_id=admin.server_id)
        with reply.in_public():
            message = welcome.invitation()
        nonce = f"play-{reply.clicked_message}"  # So that a second tap posts nothing more.
        try:
            await deliver(channel.send(view=message, nonce=nonce, allowed_mentions=NO_PINGS))
        except Undelivered:
            raise Refusal(SetUpWhy.NOT_POSTED) from None
        await reply.replace(pages.invited(channel_id))

    def _add_step(
        self,
        route: Route[int, *Arguments],
        handler: Callable[[Reply, _Run, *Arguments], Awaitable[None]],
    ) -> None:
        """Connect a route that starts with a ticket. Its handler is given that ticket's run."""

        async def with_run(reply: Reply, admin: Admin, ticket: int, *rest: *Arguments) -> None:
            if (run := self._runs.get(ticket)) and run.admin.server_id == admin.server_id:
                await handler(reply, run, *rest)
                return
            run = await self._start(reply, admin)
            await reply.replace(
                await self._page(reply, run, Step.CHANNELS, str(pages.STARTED_AGAIN))
            )

        self.add_route(route, with_run)

    async def _start(self, reply: Reply, admin: Admin) -> _Run:
        reply.require_bot()
        present = await self.engine.read(service.present_settings, admin.server_id)
        balances = await self.engine.report(lambda tx: store.balances(tx.db, admin.server_id))
        ticket = reply.interaction.id
        run = self._runs[ticket] = _Run(ticket, admin, Draft(present, present), balances)
        asyncio.get_running_loop().call_later(DRAFT_SECONDS, self._runs.pop, ticket)
        return run

    async def _catch_up(self, run: _Run) -> Outlook:
        """Bring the draft up to date with what others have changed."""
        outlook = await self.engine.read(service.outlook, run.admin.server_id, run.draft)
        # From the latest draft, in case another of the admin's taps has changed it meanwhile.
        run.draft = run.draft.caught_up(outlook.draft.present)
        return outlook._replace(draft=run.draft)

    async def _choose_size(self, run: _Run, size: Size) -> None:
        outlook = await self._catch_up(run)
        choices = sizes.choices_for(size, run.draft.present, outlook.economy, run.balances)
        run.draft = run.draft.choose(**choices)

    async def _show(self, reply: Reply, run: _Run, step: Step, **choices: Any) -> None:
        """Put any choices in the draft, and show a step."""
        run.draft = run.draft.choose(**choices)
        await reply.replace(await self._page(reply, run, step))

    async def _page(self, reply: Reply, run: _Run, step: Step, note: str | None = None) -> Layout:
        outlook = await self._catch_up(run)
        match step:
            case Step.CHANNELS:
                return pages.channels_page(run.ticket, run.draft, reply.place.rules_channel, note)
            case Step.LANGUAGE:
                return pages.language_page(run.ticket, run.draft, self.engine.now())
            case Step.CURRENCY:
                return pages.currency_page(run.ticket, run.draft, _currencies(reply, run))
            case Step.SIZE:
                return pages.size_page(run.ticket, outlook, run.balances)
            case Step.REVIEW:
                return pages.review_page(run.ticket, outlook)

    async def _save(self, reply: Reply, run: _Run, agreed: int | None, reason: str) -> None:
        """Save the draft as it was shown and check the channels, or show what is in the way."""
        guild, draft = guild_of(reply), run.draft
        added = set(draft.wanted.channels) - set(draft.present.channels)
        if not all(map(guild.get_channel, added)):
            run.draft = draft.choose(channels=draft.present.channels)
            note = str(pages.CHANNEL_DELETED)
            await reply.replace(await self._page(reply, run, Step.CHANNELS, note))
            return
        with reply.in_public():
            admin = run.admin._replace(reason=reason or pgettext("button", "Set up"))
        roles = [role.id for role in guild.roles]
        if not await self.engine.write(service.save, admin, draft, agreed, roles):
            await self._show(reply, run, Step.REVIEW)
            return
        if draft.changes & {"currency", "language"}:
            await switch_words(self.bot, reply)
        await reply.replace(pages.checking())
        await self._catch_up(run)
        await reply.replace(await self._check_channels(reply, list(run.draft.present.channels)))

    async def _check_channels(self, reply: Reply, allowed: list[int]) -> Layout:
        """Test each allowed channel, or this one if all are, and offer a hand where play works."""
        here = reply.place
        places = [here] if not allowed or here.rules_channel in allowed else []
        others = [each for each in allowed if each not in (here.rules_channel, NO_CHANNEL)]
        places += [Place(here.server_id, each, None) for each in others]
        working, playable = [], []
        problems = [] if places else [f"❌ {allowed_channels(allowed)}"]
        for place in places:
            check = await channel_check.run(reply, place)
            required = await required_role(self.bot, place)
            is_locked = required and required.is_deleted
            if check.passed and not is_locked:
                working.append(place.channel_id)
            else:
                problems.append(channel_check.report(check, place, allowed, required))
            if check.can_post and not is_locked:
                playable.append(place.channel_id)
        return pages.result(working, problems, next(iter(playable), None), here.channel_id)


def _picked(reply: Reply) -> str | None:
    value = chosen(reply.interaction)
    return None if value == NOT_SET else value


def _currencies(reply: Reply, run: _Run) -> dict[ReadyMade, Currency]:
    """The ready-made currencies. Everyone sees one name, so it is in the server's language."""
    locale = run.draft.wanted.language or guild_of(reply).preferred_locale.value
    with speaking(language_of(locale)):
        return {key: key.currency() for key in ReadyMade}


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(OnboardingCog(bot))
