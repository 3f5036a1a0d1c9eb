"""Home games, by command or by button."""

from discord import Interaction, Member, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.game.parsing.amounts import parse_number, resolve_number
from bot.game.refusals import Why
from bot.game.table.banks.home import (
    LEAST_STACK,
    MOST_ROUNDS,
    MOST_STACK,
    USUAL_ROUNDS,
    USUAL_STACK,
    Terms,
)
from bot.game.table.commands import BeginHome, EndHome, JoinHome, OpenHome, PlayerCommand
from bot.game.table.view import TableView
from bot.ui.discord.reply import Reply, player_of
from bot.ui.player import receipts
from bot.ui.table.home import HOME, HomeAction

Rounds = app_commands.Range[int, 1, MOST_ROUNDS]
HOME_COMMANDS = {HomeAction.JOIN: JoinHome, HomeAction.BEGIN: BeginHome}


class HomeCog(commands.Cog):
    home = app_commands.Group(
        name="home", description=locale_str("A game among friends, who take turns to deal")
    )

    def __init__(self, bot: BlackjackBot) -> None:
        self.sessions = bot.sessions
        bot.router.add(HOME, self.clicked)

    @home.command(description=locale_str("Host a home game in this channel, with chips of its own"))
    @app_commands.describe(
        stack=locale_str("Chips for each player: 1,000 unless you say"),
        rounds=locale_str("How many rounds to play: 20 unless you say"),
        dealer=locale_str("Who deals first: drawn by lot unless you say"),
        term=locale_str("Also pass the deal on after this many rounds, not just on a blackjack"),
    )
    async def start(
        self,
        interaction: Interaction,
        stack: str | None = None,
        rounds: Rounds = USUAL_ROUNDS,
        dealer: Member | None = None,
        term: Rounds | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            reply.require_permissions()
            chips = USUAL_STACK
            if stack is not None:
                chips = resolve_number(parse_number(stack), minimum=LEAST_STACK, maximum=MOST_STACK)
            terms = Terms(chips, rounds, player_of(dealer) if dealer else None, term)
            with await self.sessions.open(reply.place, reply.person.id) as session:
                await session.open(OpenHome(reply.person, terms), reply, always_move=True)
            if not reply.showed_table:
                await reply.say(receipts.table_moved(await session.link()))

    @home.command(description=locale_str("Join this channel's home game"))
    async def join(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            reply.require_permissions()
            view = await self._command(reply, JoinHome(reply.person))
            await reply.say(receipts.joined(view, reply.person.id))

    @home.command(description=locale_str("As the host, close the lobby and open the betting"))
    async def begin(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await self._command(reply, BeginHome(reply.person))
            await reply.say(receipts.home_begun())

    @home.command(description=locale_str("As the host, end the game and show the standings"))
    async def end(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            view = await self._command(reply, EndHome(reply.person))
            await reply.say(receipts.home_ended(view))

    async def clicked(self, reply: Reply, action: HomeAction) -> None:
        reply.require_permissions()
        reply.require_member_permissions()
        with await self.sessions.open(reply.place, reply.person.id) as session:
            await session.tap(HOME_COMMANDS[action](reply.person), reply)

    async def _command(self, reply: Reply, command: PlayerCommand) -> TableView:
        with await self.sessions.at(reply.place, or_else=Why.NO_HOME_GAME) as session:
            return await session.command(command, reply)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(HomeCog(bot), bot.player_commands)
