"""Playing at the table, by command or by button."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import BlackjackBot
from bot.game.amounts import Word, parse_amount
from bot.game.hand import Move
from bot.game.table.commands import Bet, Command, DealNow, Leave, Play
from bot.game.table.view import TableView
from bot.ui import receipts
from bot.ui.forms import entered
from bot.ui.reply import Reply
from bot.ui.table import buttons
from bot.ui.table.buttons import SeatAction

SEAT_COMMANDS = {SeatAction.AGAIN: Bet, SeatAction.DEAL: DealNow, SeatAction.LEAVE: Leave}


class TableCog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.sessions, self.flood_guard = bot.sessions, bot.flood_guard
        bot.routes |= {
            buttons.MOVE: self.move_clicked,
            buttons.SEAT: self.seat_clicked,
            buttons.BET_FORM: self.bet_clicked,
            buttons.BET_ENTERED: self.bet_entered,
        }

    @app_commands.command(description="Sit down and bet, or bring the table to the bottom")
    @app_commands.describe(bet="Chips to bet: 100, 1.5k, 25%, half, all, min or max")
    async def play(self, interaction: Interaction, bet: str | None = None) -> None:
        async with Reply(interaction) as reply:
            reply.require_permissions()
            command = None if bet is None else Bet(reply.person, parse_amount(bet))
            async with self.sessions.at(reply.place) as session:
                if command:
                    view = await session.open(command, reply)
                    self._forgive(reply, command, view)
                    receipt = receipts.after_bet(view, reply.person.id, reply.styles)
                else:
                    await session.bring_down(reply.person.id, reply)
                    receipt = receipts.TABLE_MOVED
            if not reply.posted_table:
                await reply.say(receipt)

    @app_commands.command(description="Take another card")
    async def hit(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.HIT)

    @app_commands.command(description="Keep your hand as it is")
    async def stand(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.STAND)

    @app_commands.command(description="Double your bet and take a card")
    async def double(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.DOUBLE)

    @app_commands.command(description="Turn a pair into two hands")
    async def split(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.SPLIT)

    @app_commands.command(description="Give up your hand and get half your bet back")
    async def surrender(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.SURRENDER)

    @app_commands.command(description="Bet that the dealer's ace is part of a blackjack")
    @app_commands.describe(amount="Up to half your bet, which is the default. 0 declines")
    async def insurance(self, interaction: Interaction, amount: str | None = None) -> None:
        await self._move(interaction, Move.INSURE, amount)

    @app_commands.command(description="Give up your seat, and take back a bet that isn't dealt")
    async def leave(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply, self.sessions.at(reply.place) as session:
            view = await session.command(Leave(reply.person))
            await reply.say(receipts.after_leaving(view, reply.person.id))

    async def move_clicked(self, reply: Reply, move: str, version: str) -> None:
        await self._click(reply, Play(reply.person, Move(move), seen=int(version)))

    async def seat_clicked(self, reply: Reply, action: str, version: str) -> None:
        await self._click(reply, SEAT_COMMANDS[SeatAction(action)](reply.person, seen=int(version)))

    async def bet_clicked(self, reply: Reply, *numbers: str) -> None:
        reply.require_permissions()
        await reply.show_form(buttons.bet_form(*map(int, numbers)))

    async def bet_entered(self, reply: Reply, version: str) -> None:
        amount = parse_amount(entered(reply.interaction)["amount"])
        # The table may have moved to another message while the form was open.
        await self._click(reply, Bet(reply.person, amount, seen=int(version)), any_copy=True)

    async def _move(self, interaction: Interaction, move: Move, amount: str | None = None) -> None:
        async with Reply(interaction) as reply:
            command = Play(reply.person, move, parse_amount(amount) if amount else Word.MOST)
            _require_permissions_to_stake(reply, command)
            async with self.sessions.at(reply.place) as session:
                view = await session.command(command)
            self._forgive(reply, command, view)
            await reply.say(receipts.your_hand(view, reply.person.id, reply.styles))

    async def _click(self, reply: Reply, command: Command, *, any_copy: bool = False) -> None:
        _require_permissions_to_stake(reply, command)
        async with self.sessions.at(reply.place) as session:
            if not any_copy:
                session.check_copy(reply)
            view = await session.click(command, reply)
        self._forgive(reply, command, view)
        if isinstance(command, Leave) and view.live:  # The table does not show what follows.
            await reply.say(receipts.after_leaving(view, reply.person.id))

    def _forgive(self, reply: Reply, command: Command, view: TableView) -> None:
        """Moves, and bets that are dealt at once, cannot be repeated idly as other commands can."""
        player = view.player(reply.person.id)
        if isinstance(command, Play) or (isinstance(command, Bet) and player and not player.bet):
            self.flood_guard.forgive(reply.person.id)


def _require_permissions_to_stake(reply: Reply, command: Command) -> None:
    """A hand can always be finished, but no more chips go onto a table that cannot be shown."""
    if isinstance(command, Bet) or (isinstance(command, Play) and command.stakes_chips):
        reply.require_permissions()


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(TableCog(bot), bot.player_commands)
