"""The economy's settings, and members' chips."""

import re

from discord import Interaction, Member, User, app_commands
from discord.app_commands import Choice, locale_str

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.features.admin import actions, messages, settings
from bot.features.admin.panel.economy import what_changed
from bot.features.admin.panel.pages import PanelPage
from bot.features.tournaments import endings
from bot.game.parsing.currency import CUSTOM_EMOJI, CurrencyWhy
from bot.game.parsing.options import ECONOMY_OPTIONS, Value
from bot.game.refusals import Refusal
from bot.store import community, podiums
from bot.store.podiums import PodiumKind
from bot.store.servers import WHOLE_SERVER
from bot.ui.discord.failures import deliver
from bot.ui.discord.reply import Reply, player_of
from bot.ui.layout.forms import entered
from bot.ui.words import suggestions
from bot.ui.words.language import speak
from bot.ui.words.options import find_option, read_change
from bot.ui.words.text import lines
from bot.ui.words.typed import read_amount, read_number
from cogs.admin.base import WHY, AdminCog, Reason, guild_of, read_reason
from cogs.admin.pages import page, role_warning


async def change_economy(
    bot: BlackjackBot, reply: Reply, admin: Admin, key: str, value: Value | None
) -> str:
    """Change one economy setting, and return the note that confirms it."""
    if key == "currency_emoji" and (custom := CUSTOM_EMOJI.fullmatch(str(value))):
        value = await servers_emoji(reply, custom)
    before, after = await bot.engine.write(settings.set_economy, admin, key, value)
    if before.currency != after.currency:
        await switch_words(bot, reply)
    return what_changed(before, after, key)


async def switch_words(bot: BlackjackBot, reply: Reply) -> None:
    """Start using the currency or language just saved, in this reply and in public messages."""
    await bot.languages.load()
    speak(bot.languages.of_reader(reply.interaction))
    await bot.engine.write(settings.redraw_public_messages, reply.place.server_id)


async def servers_emoji(reply: Reply, typed: re.Match[str]) -> str:
    """The server's own emoji that an admin picked or named. The bot can show no other server's."""
    # The cached list goes stale, because the bot does not ask for the events that update it.
    for emoji in await deliver(guild_of(reply).fetch_emojis()):
        is_meant = str(emoji.id) == typed["id"] or emoji.name == typed["typed"]
        if is_meant and emoji.available and not emoji.roles:
            return str(emoji)
    raise Refusal(CurrencyWhy.NOT_THIS_SERVERS_EMOJI)


class AdminEconomyCog(AdminCog):
    """The admin commands that change the economy, grant or take chips, and reset balances."""

    reset = app_commands.Group(
        name="reset", description=locale_str("Reset one member, or start a new season")
    )

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.add_route(messages.RESET, self.reset_confirmed)
        self.add_route(messages.CANCEL_AND_END_SEASON, self.season_confirmed)

    @app_commands.command(
        description=locale_str("See or change starting chips, dailies, rescues and gifts")
    )
    @app_commands.describe(
        setting=locale_str("Which setting to change"),
        value=locale_str("Its new value, off or default"),
        reason=WHY,
    )
    async def economy(
        self,
        interaction: Interaction,
        setting: str | None = None,
        value: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply, reason)
            key = note = None
            if setting is not None or value is not None:
                key = find_option(ECONOMY_OPTIONS, setting or "").key
            if key and value is not None:
                new = read_change(ECONOMY_OPTIONS[key], value)
                note = await change_economy(self.bot, reply, admin, key, new)
            await reply.say(await page(self.bot, admin, PanelPage.ECONOMY, WHOLE_SERVER, key, note))

    @economy.autocomplete("setting")
    async def suggest_settings(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggestions.keys(ECONOMY_OPTIONS, typed)

    @economy.autocomplete("value")
    async def suggest_values(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggestions.values(ECONOMY_OPTIONS, interaction.namespace.setting, typed)

    @app_commands.command(description=locale_str("Give a member new chips"))
    @app_commands.describe(
        member=locale_str("Who gets the chips"), amount=locale_str("How many chips"), reason=WHY
    )
    async def grant(
        self, interaction: Interaction, member: Member, amount: str, reason: Reason
    ) -> None:
        async with Reply(interaction) as reply:
            admin, person = await self.admin(reply, reason), player_of(member)
            done = await self.engine.write(actions.grant, admin, person, read_number(amount))
            await reply.say(messages.adjusted(person, *done))

    @app_commands.command(description=locale_str("Take chips away from a member"))
    @app_commands.describe(
        member=locale_str("Who loses the chips"),
        amount=locale_str("How many chips, or all"),
        reason=WHY,
    )
    async def take(
        self, interaction: Interaction, member: User, amount: str, reason: Reason
    ) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply, reason)
            person = await self.entry_of(admin, member)
            done = await self.engine.write(
                actions.take,
                admin,
                person,
                read_amount(amount),
                is_in_server=isinstance(member, Member),
            )
            await reply.say(messages.adjusted(person, *done))

    @reset.command(
        name="member", description=locale_str("Reset one member's balance and statistics")
    )
    @app_commands.describe(member=locale_str("Which member"))
    async def reset_member(self, interaction: Interaction, member: User) -> None:
        async with Reply(interaction) as reply:
            person = await self.entry_of(await self.admin(reply), member)
            await reply.show_form(messages.reset_form(person))

    @reset.command(
        name="season",
        description=locale_str("Announce the winners, and reset everyone for a new season"),
    )
    async def reset_season(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply)
            holding_fees = await self.engine.read(endings.holding_fees, admin.server_id)
            await reply.show_form(messages.reset_form(None, holding_fees))

    async def reset_confirmed(self, reply: Reply, admin: Admin, member_id: int) -> None:
        """Reset one member, or start a new season if `member_id` is 0."""
        if not member_id:
            await self.season_confirmed(reply, admin, None)
            return
        is_waiting = await self.engine.write(actions.reset, _with_reason(reply, admin), member_id)
        await reply.say(messages.reset_done(is_waiting))

    async def season_confirmed(self, reply: Reply, admin: Admin, agreed: int | None) -> None:
        """End the season, start the next, and tell the admin how it went."""
        admin, server_id = _with_reason(reply, admin), admin.server_id
        await self.bot.grader.freshen()  # The accuracy ranking needs the latest rounds graded.
        ended = await self.engine.complete(
            actions.new_season, admin, reply.place.channel_id, agreed
        )
        await self.bot.announcer.settle(server_id)
        podium = await self.bot.database.read(
            lambda db: podiums.find(db, server_id, PodiumKind.SEASON, ended.number or 0)
        )
        now = await self.bot.database.read(lambda db: community.load(db, server_id))
        warning = role_warning(self.bot, server_id, now.champion_role_id)
        await reply.say(lines(messages.season_started(ended.still_playing, podium), warning))


def _with_reason(reply: Reply, admin: Admin) -> Admin:
    return admin._replace(reason=read_reason(entered(reply.interaction)["reason"]))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(AdminEconomyCog(bot), bot.admin_commands)
