"""The panel: turning its pages, and changing rules and the economy in it."""

from collections.abc import Mapping

from discord import Interaction, app_commands
from discord.app_commands import locale_str

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.engine.rulebook import rulebook
from bot.features.admin import settings
from bot.features.admin.panel import editor, pages, rules
from bot.features.admin.panel.pages import PanelPage, page_of
from bot.game.parsing.options import ECONOMY_OPTIONS, RULE_OPTIONS, Option, Value
from bot.store.servers import WHOLE_SERVER
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import chosen
from bot.ui.layout.forms import entered
from bot.ui.words.options import find_option, find_preset, preset_name, read_change, read_value
from cogs.admin.base import AdminCog, AnyChannel
from cogs.admin.economy import change_economy
from cogs.admin.pages import page
from cogs.admin.rules import ONE_CHANNEL, report, scope_of


class PanelCog(AdminCog):
    """`/blackjack-admin rules`, and the menus, buttons and forms of the panel that it opens."""

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.add_route(pages.PAGE, self.page_clicked)
        self.add_route(pages.SCOPE, self.scope_chosen)
        self.add_route(editor.OPTION, self.option_chosen)
        self.add_route(editor.VALUE, self.value_chosen)
        self.add_route(editor.FORM, self.form_clicked)
        self.add_route(editor.TYPED, self.value_typed)
        self.add_route(editor.INHERIT, self.inherit_clicked)
        self.add_route(rules.PRESET, self.preset_chosen)
        self.add_route(rules.CLEAR, self.clear_clicked)
        self.add_route(rules.REPLACE, self.replace_confirmed)
        self.add_route(rules.LIMITS_FORM, self.limits_clicked)
        self.add_route(rules.LIMITS, self.limits_typed)

    @app_commands.command(name="rules", description=locale_str("Open the settings panel"))
    @app_commands.describe(channel=ONE_CHANNEL)
    async def open_panel(self, interaction: Interaction, channel: AnyChannel | None = None) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply)
            await reply.say(await page(self.bot, admin, PanelPage.GAME, scope_of(reply, channel)))

    async def page_clicked(self, reply: Reply, admin: Admin, which: PanelPage, scope: int) -> None:
        await reply.replace(await page(self.bot, admin, which, scope))

    async def scope_chosen(self, reply: Reply, admin: Admin, which: PanelPage) -> None:
        await self.page_clicked(reply, admin, which, int(chosen(reply.interaction) or WHOLE_SERVER))

    async def option_chosen(self, reply: Reply, admin: Admin, scope: int) -> None:
        key = _option(chosen(reply.interaction) or "").key
        await reply.replace(await page(self.bot, admin, page_of(key), scope, key))

    async def value_chosen(self, reply: Reply, admin: Admin, scope: int, key: str) -> None:
        value = read_value(_option(key), chosen(reply.interaction) or "")
        await self._set(reply, admin, scope, key, value)

    async def form_clicked(self, reply: Reply, admin: Admin, scope: int, key: str) -> None:
        applies_to = WHOLE_SERVER if key in ECONOMY_OPTIONS else scope
        await reply.show_form(editor.value_form(scope, applies_to, _option(key)))

    async def value_typed(self, reply: Reply, admin: Admin, scope: int, key: str) -> None:
        value = read_change(_option(key), entered(reply.interaction)["value"])
        await self._set(reply, admin, scope, key, value)

    async def inherit_clicked(self, reply: Reply, admin: Admin, scope: int, key: str) -> None:
        """Clear an option's own value, so that it follows the server's or the default."""
        await self._set(reply, admin, scope, _option(key).key, None)

    async def preset_chosen(self, reply: Reply, admin: Admin, scope: int) -> None:
        name = preset_name(chosen(reply.interaction) or "")
        book = await self.engine.read(rulebook, admin.server_id)
        await reply.replace(rules.confirm_replacing(book, scope, name))

    async def clear_clicked(self, reply: Reply, admin: Admin, scope: int) -> None:
        book = await self.engine.read(rulebook, admin.server_id)
        await reply.replace(rules.confirm_replacing(book, scope, ""))

    async def replace_confirmed(self, reply: Reply, admin: Admin, scope: int, name: str) -> None:
        """Replace all the rules with a preset, or clear them if `name` is empty."""
        preset = find_preset(name) if name else None
        change = await self.engine.write(settings.use_preset, admin, scope, preset)
        note = await report(self.bot, change, scope, with_edge=False)
        await reply.replace(await page(self.bot, admin, PanelPage.GAME, scope, note=note))

    async def limits_clicked(
        self, reply: Reply, admin: Admin, scope: int, low: int, high: int
    ) -> None:
        await reply.show_form(rules.limits_form(scope, low, high))

    async def limits_typed(self, reply: Reply, admin: Admin, scope: int) -> None:
        typed = entered(reply.interaction)
        limits = {key: read_change(RULE_OPTIONS[key], typed[key]) for key in ("min_bet", "max_bet")}
        note = await self._set_rules(admin, scope, limits)
        await reply.replace(await page(self.bot, admin, PanelPage.TABLE, scope, note=note))

    async def _set(
        self, reply: Reply, admin: Admin, scope: int, key: str, value: Value | None
    ) -> None:
        if key in ECONOMY_OPTIONS:
            note = await change_economy(self.bot, reply, admin, key, value)
        else:
            note = await self._set_rules(admin, scope, {key: value})
        await reply.replace(await page(self.bot, admin, page_of(key), scope, key, note))

    async def _set_rules(
        self, admin: Admin, scope: int, changes: Mapping[str, Value | None]
    ) -> str:
        change = await self.engine.write(settings.set_rules, admin, scope, changes)
        return await report(self.bot, change, scope, with_edge=False)


def _option(key: str) -> Option:
    return find_option(RULE_OPTIONS | ECONOMY_OPTIONS, key)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(PanelCog(bot), bot.admin_commands)
