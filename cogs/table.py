"""Playing at the table, by command or by button."""

from discord import Interaction, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.game.hand import Move
from bot.game.parsing.amounts import Word, parse_amount
from bot.game.refusals import Refusal, Why
from bot.game.table.commands import (
    Admission,
    Bet,
    Command,
    DealNow,
    Leave,
    Play,
    PlayerCommand,
    TakeBack,
)
from bot.game.table.view import TableView
from bot.session.session import Session
from bot.ui.discord.reply import Reply
from bot.ui.layout.forms import entered
from bot.ui.player import receipts
from bot.ui.table import buttons
from bot.ui.table.buttons import SeatAction

SEAT_COMMANDS = {
    SeatAction.AGAIN: Bet,
    SeatAction.DEAL: DealNow,
    SeatAction.TAKE_BACK: TakeBack,
    SeatAction.LEAVE: Leave,
}


class TableCog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.sessions, self.flood_guard = bot.sessions, bot.flood_guard
        bot.router.add(buttons.MOVE, self.move_clicked)
        bot.router.add(buttons.SEAT, self.seat_clicked)
        bot.router.add(buttons.BET_FORM, self.bet_clicked)
        bot.router.add(buttons.BET_ENTERED, self.bet_entered)

    @app_commands.command(
        description=locale_str("Sit down and bet, or bring the table to the bottom")
    )
    @app_commands.describe(bet=locale_str("Chips to bet: 100, 1.5k, 25%, half, all, min or max"))
    async def play(self, interaction: Interaction, bet: str | None = None) -> None:
        async with Reply(interaction) as reply:
            reply.require_permissions()
            command = None if bet is None else Bet(reply.person, parse_amount(bet))
            with await self.sessions.open(reply.place, reply.person.id) as session:
                if command:
                    view = await session.open(command, reply)
                    self._forgive(reply, command, view)
                else:
                    await session.bring_down(reply.person.id, reply)
                if reply.showed_table:
                    return
                table = await session.link()
            if command:
                await reply.say(receipts.after_bet(view, reply.person.id, reply.styles, table))
            else:
                await reply.say(receipts.table_moved(table))

    @app_commands.command(description=locale_str("Take another card"))
    async def hit(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.HIT)

    @app_commands.command(description=locale_str("Keep your hand as it is"))
    async def stand(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.STAND)

    @app_commands.command(description=locale_str("Double your bet and take a card"))
    async def double(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.DOUBLE)

    @app_commands.command(description=locale_str("Turn a pair into two hands"))
    async def split(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.SPLIT)

    @app_commands.command(description=locale_str("Give up your hand and get half your bet back"))
    async def surrender(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.SURRENDER)

    @app_commands.command(
        description=locale_str("Bet that the dealer's ace is part of a blackjack")
    )
    @app_commands.describe(
        amount=locale_str("Up to half your bet, which is the default. 0 declines")
    )
    async def insurance(self, interaction: Interaction, amount: str | None = None) -> None:
        await self._move(interaction, Move.INSURE, amount)

    async def move_clicked(self, reply: Reply, move: Move, asked: int) -> None:
        await self._tap(reply, Play(reply.person, move, asked=asked, seen=reply.seen))

    async def seat_clicked(self, reply: Reply, action: SeatAction, asked: int) -> None:
        kind = SEAT_COMMANDS[action]
        await self._tap(reply, kind(reply.person, asked=asked, seen=reply.seen))

    async def bet_clicked(self, reply: Reply, asked: int) -> None:
        if not reply.clicked_privately:
            reply.require_permissions()
        reply.require_member_permissions()
        with await self.sessions.tapped(reply, reply.person.id) as session:
            view = session.view
            assert view
            await reply.show_form(buttons.bet_form(view, asked, reply.seen or view.version))

    async def bet_entered(self, reply: Reply, asked: int, seen: int) -> None:
        reply.require_member_permissions()
        amount = parse_amount(entered(reply.interaction)["amount"])
        command = Bet(reply.person, amount, asked=asked, seen=seen)
        with await self.sessions.tapped(reply, reply.person.id) as session:
            # Not a tap: the table may have moved to another message while the form was open.
            on_table = session.is_on_table(reply)
            view = await session.click(command, reply)
            self._forgive(reply, command, view)
            if not on_table:
                await _point_to_the_table(reply, session, view)

    async def _move(self, interaction: Interaction, move: Move, amount: str | None = None) -> None:
        async with Reply(interaction) as reply:
            command = Play(reply.person, move, parse_amount(amount) if amount else Word.MOST)
            with await self.sessions.playing(reply, reply.person.id) as session:
                view = await session.command(command, reply)
            self._forgive(reply, command, view)
            if not reply.showed_table:
                table = await session.link()
                await reply.say(receipts.your_hand(view, reply.person.id, reply.styles, table))

    async def _tap(self, reply: Reply, command: PlayerCommand) -> None:
        if isinstance(command, Admission):
            reply.require_member_permissions()
        with await self.sessions.tapped(reply, reply.person.id) as session:
            before, on_table = session.view, session.is_on_table(reply)
            try:
                view = await session.tap(command, reply)
            except Refusal as refusal:
                if refusal.why is not Why.STALE or not await _show_hand_if_stuck(reply, session):
                    raise
                return
            if not view:
                return
            self._forgive(reply, command, view)
            if isinstance(command, Leave) and before and view.live:  # The table does not show it.
                await reply.say(receipts.after_leaving(before, view, reply.person.id))
            elif not (on_table or session.is_on_table(reply)):
                await _point_to_the_table(reply, session, view)
            elif isinstance(command, Play) or view.live:
                await _show_hand_if_stuck(reply, session)

    def _forgive(self, reply: Reply, command: Command, view: TableView) -> None:
        """Moves, and bets that are dealt at once, cannot be repeated idly as other commands can."""
        player = view.player(reply.person.id)
        if isinstance(command, Play) or (isinstance(command, Bet) and player and not player.bet):
            self.flood_guard.forgive(reply.person.id)


async def _point_to_the_table(reply: Reply, session: Session, view: TableView) -> None:
    """After a tap on a message that the table has left, and so that shows no outcome."""
    player, table = view.player(reply.person.id), await session.link()
    if (player and player.bet) or (view.dealt and view.dealt.seat_of(reply.person.id)):
        await reply.say(receipts.after_bet(view, reply.person.id, reply.styles, table))
    else:
        await reply.say(receipts.table_moved(table))


async def _show_hand_if_stuck(reply: Reply, session: Session) -> bool:
    """Returns whether the table is stuck, and the player has been shown their hand instead."""
    player = reply.person.id
    if not await session.is_behind():
        return False
    view = session.view
    if not (view and view.dealt and view.dealt.seat_of(player)):
        return False
    await reply.say(receipts.hand_at_a_stuck_table(view, player, reply.styles))
    return True


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(TableCog(bot), bot.player_commands)
