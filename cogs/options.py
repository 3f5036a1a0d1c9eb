"""The Options panel of a player's own table."""

import msgspec
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import solo, tables
from bot.engine.solo import Options
from bot.game.chips import TableId
from bot.game.rules import Look
from bot.game.table.commands import Command, SetHands, SetLook, TellMistakes
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import Layout, chosen
from bot.ui.layout.routes import Route
from bot.ui.table import options as panel
from bot.ui.table.solo import OPTIONS
from cogs.taps import Tapper

OLD_STYLE_BUTTON = Route[Look]("look")  # Tables from release 0.2.0 have it.


class OptionsCog(commands.Cog):
    """The Options button, and the menus of the panel that it opens."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.sessions, self.edges = bot.engine, bot.sessions, bot.house_edges
        self.tapper = Tapper(bot)
        # The open panels that lack a house edge, each as it was last drawn.
        self._unfinished: dict[TableId, tuple[Reply, Options]] = {}
        bot.router.add(OPTIONS, self.options_clicked)
        bot.router.add(panel.GAME, self.game_chosen)
        bot.router.add(panel.HANDS, self.hands_chosen)
        bot.router.add(panel.STYLE, self.style_chosen)
        bot.router.add(panel.COACHING, self.coaching_chosen)
        bot.router.add(panel.DONE, self.done_clicked)
        bot.router.add(OLD_STYLE_BUTTON, self.old_style_clicked)

    async def options_clicked(self, reply: Reply) -> None:
        table_id = await self._table_id(reply)
        options = await self.engine.read(solo.options, table_id, reply.place)
        await self.tapper.step_aside(reply, self._layout(reply, options))
        await self._add_edges(reply, table_id, options)

    async def game_chosen(self, reply: Reply) -> None:
        table_id, picked = await self._table_id(reply), chosen(reply.interaction)
        game = None if picked == panel.CHANNELS_GAME else picked
        await self.engine.write(solo.pick_game, table_id, reply.place, reply.person, game)
        await self._redraw(reply)

    async def hands_chosen(self, reply: Reply) -> None:
        await self._change(reply, SetHands(reply.person, int(chosen(reply.interaction) or 1)))

    async def style_chosen(self, reply: Reply) -> None:
        look = msgspec.convert(chosen(reply.interaction), Look)
        await self._change(reply, SetLook(reply.person, look))

    async def coaching_chosen(self, reply: Reply) -> None:
        await self._change(reply, TellMistakes(chosen(reply.interaction) == panel.ON))

    async def done_clicked(self, reply: Reply) -> None:
        """Close the panel, and go back to the table."""
        with await self.sessions.solo_of(reply.place.server_id, reply.person.id) as session:
            self._unfinished.pop(session.where.table_id, None)
            await session.show(reply)

    async def old_style_clicked(self, reply: Reply, look: Look) -> None:
        with await self.sessions.solo_of(reply.place.server_id, reply.person.id) as session:
            await session.click(SetLook(reply.person, look), reply)

    async def _change(self, reply: Reply, command: Command) -> None:
        await self.engine.write(tables.tell, [await self._table_id(reply)], command)
        await self._redraw(reply)

    async def _redraw(self, reply: Reply) -> None:
        """Show a new choice in the panel, and at any public table."""
        with await self.sessions.solo_of(reply.place.server_id, reply.person.id) as session:
            table_id = session.where.table_id
            options = await self.engine.read(solo.options, table_id, reply.place)
            await reply.show_aside(self._layout(reply, options))
            await session.update_public_table()
        await self._add_edges(reply, table_id, options)

    async def _add_edges(self, reply: Reply, table_id: TableId, options: Options) -> None:
        """Redraw the panel once any missing house edges are known, so that no tap waits."""
        games, is_awaited = options.games.values(), table_id in self._unfinished
        if not is_awaited and all(self.edges.known(rules) is not None for rules in games):
            return
        self._unfinished[table_id] = reply, options
        if is_awaited:  # An earlier tap's handler will redraw it.
            return
        try:
            await self.edges.work_out(games)
        finally:
            latest = self._unfinished.pop(table_id, None)
        if latest:
            await latest[0].show_aside(self._layout(*latest))

    def _layout(self, reply: Reply, options: Options) -> Layout:
        return panel.options_layout(options, self.edges.known, has_felt=reply.may_upload)

    async def _table_id(self, reply: Reply) -> TableId:
        return (await self.sessions.solo_of(reply.place.server_id, reply.person.id)).where.table_id


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(OptionsCog(bot))
