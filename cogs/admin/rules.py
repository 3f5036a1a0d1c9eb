"""Table rules, by command or in the panel."""

from collections.abc import Mapping

from discord import Interaction, app_commands
from discord.app_commands import Choice, locale_str

from bot.client import BlackjackBot
from bot.engine import settings
from bot.engine.admin import Admin
from bot.engine.rulebook import Rulebook, rulebook
from bot.engine.settings import RulesChange
from bot.game.parsing.options import RULE_OPTIONS, Value, fold
from bot.store.servers import WHOLE_SERVER
from bot.ui.admin import panel, suggestions
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import (
    Layout,
    chosen,
)
from bot.ui.layout.forms import entered
from bot.ui.player.coaching import edge_change, edge_note
from bot.ui.words.options import find_option, find_preset, read_value
from bot.ui.words.text import lines
from cogs.admin.base import WHY, AdminCog, AnyChannel, Reason, place_of

ONE_CHANNEL = locale_str("One channel and its threads, instead of the whole server")
INHERIT_WORDS = ("default", "inherit", "reset")


class RulesCog(AdminCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.add_route(panel.SCOPE, self.scope_chosen)
        self.add_route(panel.PRESET, self.preset_chosen)
        self.add_route(panel.OPTION, self.option_chosen)
        self.add_route(panel.VALUE, self.value_chosen)
        self.add_route(panel.FORM, self.form_clicked)
        self.add_route(panel.TYPED, self.value_typed)
        self.add_route(panel.INHERIT, self.inherit_clicked)
        self.add_route(panel.CLEAR, self.clear_clicked)
        self.add_route(panel.LIMITS_FORM, self.limits_clicked)
        self.add_route(panel.LIMITS, self.limits_typed)

    @app_commands.command(description=locale_str("Open the panel of table rules"))
    @app_commands.describe(channel=ONE_CHANNEL)
    async def rules(self, interaction: Interaction, channel: AnyChannel | None = None) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply)
            book = await self.engine.read(rulebook, admin.server_id)
            await reply.say(await self._panel(book, _scope(reply, channel)))

    @app_commands.command(
        description=locale_str("Replace all the table rules with a ready-made set")
    )
    @app_commands.describe(name=locale_str("Which set"), channel=ONE_CHANNEL, reason=WHY)
    async def preset(
        self,
        interaction: Interaction,
        name: str,
        channel: AnyChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            admin, scope = await self.admin(reply, reason), _scope(reply, channel)
            change = await self.engine.write(settings.use_preset, admin, scope, find_preset(name))
            await reply.say(await self._report(change, scope))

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
            admin, scope = await self.admin(reply, reason), _scope(reply, channel)
            option = find_option(RULE_OPTIONS, rule)
            new = None if fold(value) in INHERIT_WORDS else read_value(option, value)
            change = await self.engine.write(settings.set_rules, admin, scope, {option.key: new})
            await reply.say(await self._report(change, scope))

    @preset.autocomplete("name")
    async def suggest_presets(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggestions.presets(typed)

    @set_rule.autocomplete("rule")
    async def suggest_rules(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggestions.keys(RULE_OPTIONS, typed)

    @set_rule.autocomplete("value")
    async def suggest_values(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggestions.values(RULE_OPTIONS, interaction.namespace.rule, typed)

    async def scope_chosen(self, reply: Reply, admin: Admin) -> None:
        book = await self.engine.read(rulebook, admin.server_id)
        await reply.replace(await self._panel(book, int(chosen(reply.interaction) or WHOLE_SERVER)))

    async def option_chosen(self, reply: Reply, admin: Admin, scope: int) -> None:
        book = await self.engine.read(rulebook, admin.server_id)
        await reply.replace(await self._panel(book, scope, chosen(reply.interaction)))

    async def preset_chosen(self, reply: Reply, admin: Admin, scope: int) -> None:
        preset = find_preset(chosen(reply.interaction) or "")
        change = await self.engine.write(settings.use_preset, admin, scope, preset)
        await self._redraw(reply, change, scope)

    async def clear_clicked(self, reply: Reply, admin: Admin, scope: int) -> None:
        change = await self.engine.write(settings.use_preset, admin, scope, None)
        await self._redraw(reply, change, scope)

    async def value_chosen(self, reply: Reply, admin: Admin, scope: int, key: str) -> None:
        value = read_value(find_option(RULE_OPTIONS, key), chosen(reply.interaction) or "")
        await self._set(reply, admin, scope, {key: value}, key)

    async def form_clicked(self, reply: Reply, admin: Admin, scope: int, key: str) -> None:
        await reply.show_form(panel.value_form(scope, find_option(RULE_OPTIONS, key)))

    async def value_typed(self, reply: Reply, admin: Admin, scope: int, key: str) -> None:
        value = read_value(find_option(RULE_OPTIONS, key), entered(reply.interaction)["value"])
        await self._set(reply, admin, scope, {key: value}, key)

    async def inherit_clicked(self, reply: Reply, admin: Admin, scope: int, key: str) -> None:
        await self._set(reply, admin, scope, {key: None}, key)

    async def limits_clicked(
        self, reply: Reply, admin: Admin, scope: int, low: int, high: int
    ) -> None:
        await reply.show_form(panel.limits_form(scope, low, high))

    async def limits_typed(self, reply: Reply, admin: Admin, scope: int, *shown: int) -> None:
        typed = entered(reply.interaction)
        # A box left as it was shown must not undo what another admin has set since.
        changes = {
            key: value
            for key, old in zip(("min_bet", "max_bet"), shown, strict=True)
            if (value := read_value(RULE_OPTIONS[key], typed[key])) != old
        }
        await self._set(reply, admin, scope, changes)

    async def _set(
        self,
        reply: Reply,
        admin: Admin,
        scope: int,
        changes: Mapping[str, Value | None],
        editing: str | None = None,
    ) -> None:
        change = await self.engine.write(settings.set_rules, admin, scope, changes)
        await self._redraw(reply, change, scope, editing)

    async def _redraw(
        self, reply: Reply, change: RulesChange, scope: int, editing: str | None = None
    ) -> None:
        note = await self._report(change, scope, with_edge=False)
        await reply.replace(await self._panel(change.book, scope, editing, note))

    async def _panel(
        self, book: Rulebook, scope: int, editing: str | None = None, note: str | None = None
    ) -> Layout:
        return panel.panel(book, scope, await self.bot.house_edge(book.rules(scope)), editing, note)

    async def _report(self, change: RulesChange, scope: int, *, with_edge: bool = True) -> str:
        before, after = change.before, change.book.rules(scope)
        old_edge, edge = await self.bot.house_edge(before), await self.bot.house_edge(after)
        return lines(
            panel.what_changed(before, after, scope),
            edge_change(old_edge, edge),
            edge_note(edge) if with_edge and edge != old_edge else None,
        )


def _scope(reply: Reply, channel: AnyChannel | None) -> int:
    return place_of(reply, channel).rules_channel if channel else WHOLE_SERVER


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(RulesCog(bot), bot.admin_commands)
