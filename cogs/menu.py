"""The private menu that a table's More button opens."""

from discord.ext import commands

from bot.client import BlackjackBot
from bot.ui.discord.reply import Reply
from bot.ui.table import buttons, menu
from bot.ui.table.presenters import presenter_of


class MenuCog(commands.Cog):
    """The More button."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.sessions = bot.sessions
        bot.router.add(buttons.MORE, self.more_clicked)

    async def more_clicked(self, reply: Reply) -> None:
        view = (await self.sessions.tapped(reply, reply.person.id)).view
        assert view
        await reply.say(menu.menu_layout(presenter_of(view)))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(MenuCog(bot))
