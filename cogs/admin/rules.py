"""Changing table rules by command."""

import asyncio

from discord import Interaction, app_commands
from discord.app_commands import Choice, locale_str

from bot.client import BlackjackBot
from bot.features.admin import settings
from bot.features.admin.panel.rules import what_changed
from bot.features.admin.settings import RulesChange
from bot.features.coaching.messages import edge_change, edge_note
from bot.game.parsing.options import RULE_OPTIONS
from bot.store.servers import WHOLE_SERVER
from bot.ui.discord.reply import Reply
from bot.ui.words import suggestions
from bot.ui.words.options import find_option, find_preset, read_change
from bot.ui.words.text import lines
from cogs.admin.base import WHY, AdminCog, AnyChannel, Reason, place_of

ONE_CHANNEL = locale_str("One channel and its threads, instead of the whole server")


class RulesCog(AdminCog):
    """`/blackjack-admin preset` and `/blackjack-admin set`."""

    @app_commands.command(
        description=locale_str("Use a ready-made set of game rules. Limits and timers stay")
    )
    @app_commands.describe(name=locale_str("Which preset"), channel=ONE_CHANNEL, reason=WHY)
    async def preset(
        self,
        interaction: Interaction,
        name: str,
        channel: AnyChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            admin, scope = await self.admin(reply, reason), scope_of(reply, channel)
            change = await self.engine.write(settings.use_preset, admin, scope, find_preset(name))
            await reply.say(await report(self.bot, change, scope, with_edge=True))

    @app_commands.command(name="set", description=locale_str("Change one table rule"))
    @app_commands.describe(
        rule=locale_str("Which rule"),
        value=locale_str("Its new value, or default"),
        channel=ONE_CHANNEL,
        reason=WHY,
    )
    async def set_rule(
        self,
        interaction: Interaction,
        rule: str,
        value: str,
        channel: AnyChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            admin, scope = await self.admin(reply, reason), scope_of(reply, channel)
            option = find_option(RULE_OPTIONS, rule)
            new = read_change(option, value)
            change = await self.engine.write(settings.set_rules, admin, scope, {option.key: new})
            await reply.say(await report(self.bot, change, scope, with_edge=True))

    @preset.autocomplete("name")
    async def suggest_presets(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggestions.presets(typed)

    @set_rule.autocomplete("rule")
    async def suggest_rules(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggestions.keys(RULE_OPTIONS, typed)

    @set_rule.autocomplete("value")
    async def suggest_values(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggestions.values(RULE_OPTIONS, interaction.namespace.rule, typed)


async def report(bot: BlackjackBot, change: RulesChange, scope: int, *, with_edge: bool) -> str:
    """Describe a change of rules, and its effect on the house edge."""
    before, after = change.before, change.book.rules(scope)
    old_edge, edge = await asyncio.gather(bot.house_edges.of(before), bot.house_edges.of(after))
    return lines(
        what_changed(change, scope),
        edge_change(old_edge, edge),
        edge_note(edge) if with_edge and edge != old_edge else None,
    )


def scope_of(reply: Reply, channel: AnyChannel | None) -> int:
    """The channel whose rules an admin wants to change, or `WHOLE_SERVER` if they chose none."""
    return place_of(reply, channel).rules_channel if channel else WHOLE_SERVER


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(RulesCog(bot), bot.admin_commands)
