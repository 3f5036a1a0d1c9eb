"""Home games, by command or by button."""

from discord import Interaction, Member, app_commands
from discord.app_commands import Choice, locale_str
from discord.ext import commands
from msgspec.structs import replace

from bot.client import BlackjackBot
from bot.game.parsing.amounts import resolve_number
from bot.game.refusals import Why
from bot.game.table.commands import BeginHome, EndHome, JoinHome, OpenHome, PlayerCommand
from bot.game.table.modes.home import (
    HOME_RULES,
    MOST_ROUNDS,
    MOST_STACK,
    USUAL_ROUNDS,
    USUAL_STACK,
    Terms,
)
from bot.game.table.view import TableView
from bot.ui.discord.reply import Reply, player_of
from bot.ui.table import receipts
from bot.ui.table.home import HOME, HomeAction
from bot.ui.words import suggestions
from bot.ui.words.options import find_preset
from bot.ui.words.typed import read_number

Rounds = app_commands.Range[int, 1, MOST_ROUNDS]
HOME_COMMANDS = {HomeAction.JOIN: JoinHome, HomeAction.BEGIN: BeginHome}


class HomeCog(commands.Cog):
    """`/blackjack home` and a home game's own buttons."""

    home = app_commands.Group(
        name="home", description=locale_str("A game with friends, where one of you is the dealer")
    )

    def __init__(self, bot: BlackjackBot) -> None:
        self.sessions = bot.sessions
        bot.router.add(HOME, self.clicked)

    @home.command(description=locale_str("Host a home game in this channel. It has its own chips"))
    @app_commands.describe(
        stack=locale_str("Starting chips for each player (default: 1,000)"),
        rounds=locale_str("How many rounds to play (default: 20)"),
        dealer=locale_str("Who deals first (default: a random player)"),
        term=locale_str("Change the dealer after this many rounds"),
        preset=locale_str("Which game to play (default: one-deck blackjack)"),
        blackjack_deals=locale_str(
            "Whether a player who is dealt 21 becomes the dealer (default: yes)"
        ),
    )
    async def start(
        self,
        interaction: Interaction,
        stack: str | None = None,
        rounds: Rounds = USUAL_ROUNDS,
        dealer: Member | None = None,
        term: Rounds | None = None,
        preset: str | None = None,
        blackjack_deals: bool = True,
    ) -> None:
        async with Reply(interaction) as reply:
            reply.require_permissions()
            first = player_of(dealer) if dealer else None
            rules = find_preset(preset) if preset else HOME_RULES
            terms = Terms(USUAL_STACK, rounds, first, term, rules, blackjack_deals)
            if stack is not None:
                chips = resolve_number(
                    read_number(stack), minimum=terms.least_stack, maximum=MOST_STACK
                )
                terms = replace(terms, stack=chips)
            with await self.sessions.open(reply.place, reply.person.id) as session:
                await session.open(OpenHome(reply.person, terms), reply, always_move=True)
            if not reply.showed_table:
                await reply.say(receipts.table_moved(await session.link()))

    @start.autocomplete("preset")
    async def suggest_presets(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggestions.presets(typed)

    @home.command(description=locale_str("Join this channel's home game"))
    async def join(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            reply.require_permissions()
            view = await self._command(reply, JoinHome(reply.person))
            await reply.say(receipts.joined(view, reply.person.id))

    @home.command(description=locale_str("Start the game (host only)"))
    async def begin(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await self._command(reply, BeginHome(reply.person))
            await reply.say(receipts.home_started())

    @home.command(description=locale_str("End the game and show the standings (host only)"))
    async def end(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            view = await self._command(reply, EndHome(reply.person))
            await reply.say(receipts.home_ended(view))

    async def clicked(self, reply: Reply, action: HomeAction) -> None:
        reply.require_permissions()
        with await self.sessions.open(reply.place, reply.person.id) as session:
            view = await session.tap(HOME_COMMANDS[action](reply.person), reply)
        if view and view.live:
            await reply.say(receipts.awaited_next_round())

    async def _command(self, reply: Reply, command: PlayerCommand) -> TableView:
        with await self.sessions.at(reply.place, or_else=Why.NO_HOME_GAME) as session:
            return await session.command(command, reply)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(HomeCog(bot), bot.player_commands)
