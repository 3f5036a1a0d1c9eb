"""The private menu that a table's More button opens."""

from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine.games import TableKind
from bot.features.help.guide import HELP_PAGE, GuidePage
from bot.game.chips import SERVER_POOL
from bot.game.table.view import FeatureNote, TableView
from bot.ui.discord.reply import Reply
from bot.ui.table import buttons, menu
from bot.ui.table.presenters import presenter_of


class MenuCog(commands.Cog):
    """The More button."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.sessions = bot.engine, bot.sessions
        bot.router.add(buttons.MORE, self.more_clicked)

    async def more_clicked(self, reply: Reply) -> None:
        view = (await self.sessions.tapped(reply, reply.person.id)).view
        assert view
        entries: list[FeatureNote] = []
        if view.solo and view.pool == SERVER_POOL:  # An own table is the way to everything else.
            place, player = reply.place, reply.person.id
            added = await self.engine.read(lambda tx: tx.hooks.menu_entry.run(tx, place, player))
            entries = [menu.PLAY_WITH_FRIENDS, *filter(None, added)]
        await reply.say(menu.menu_layout(presenter_of(view), entries, _help_id(view)))


def _help_id(view: TableView) -> str:
    """The id of the menu's Help button.

    In a private message, the usual one means the player's own table. So a shared table is named.
    """
    if view.solo:
        return buttons.HELP()
    return HELP_PAGE(GuidePage.START, TableKind.TOURNAMENT if view.final else TableKind.CHANNEL)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(MenuCog(bot))
