"""Sitting down and betting, by command or by button."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import wallets
from bot.game.chips import Chips
from bot.game.parsing.amounts import exactly
from bot.game.refusals import (
    AboveCover,
    HandsOverBalance,
    OverBalance,
    Refusal,
    SideBetsOverBalance,
    Why,
)
from bot.game.table.commands import (
    Bet,
    ClearBet,
    DealNow,
    Leave,
    PlayerCommand,
)
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import layout
from bot.ui.layout.forms import entered
from bot.ui.table import buttons, forms, menu, receipts
from bot.ui.table.buttons import SeatAction
from bot.ui.table.comeback import BET_AT_THE_TABLE
from bot.ui.words.typed import read_amount
from cogs.bets import BET_OPTION, typed_bet
from cogs.taps import Tapper

SEAT_COMMANDS: dict[SeatAction, Callable[..., PlayerCommand]] = {
    SeatAction.AGAIN: Bet,
    SeatAction.HALVE: partial(Bet, times=Fraction(1, 2)),
    SeatAction.TWICE: partial(Bet, times=Fraction(2)),
    SeatAction.DEAL: DealNow,
    SeatAction.CLEAR_BET: ClearBet,
    SeatAction.LEAVE: Leave,
}
TOO_MUCH_TO_REPEAT = (AboveCover, HandsOverBalance, OverBalance, SideBetsOverBalance)


class TableCog(commands.Cog):
    """`/blackjack play`, and the table's buttons and form for betting and leaving."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.sessions, self.tapper = bot.engine, bot.sessions, Tapper(bot)
        bot.router.add(menu.FRIENDS, self.friends_clicked)
        bot.router.add(buttons.SEAT, self.seat_clicked)
        bot.router.add(buttons.FIRST_BET, self.first_bet_clicked)
        bot.router.add(BET_AT_THE_TABLE, self.offer_taken)
        bot.router.add(buttons.BET_FORM, self.bet_clicked)
        bot.router.add(forms.BET_ENTERED, self.bet_entered)

    @app_commands.command(description=locale_str("Play with friends at this channel's table"))
    @app_commands.describe(bet=BET_OPTION)
    async def play(self, interaction: Interaction, bet: str | None = None) -> None:
        async with Reply(interaction) as reply:
            reply.require_permissions()
            command = typed_bet(reply.person, bet)
            with await self.sessions.open(reply.place, reply.person.id) as session:
                if command:
                    view = await session.open(command, reply)
                    self.tapper.forgive(reply, command, view)
                else:
                    await session.bring_down(reply.person.id, reply)
                if reply.showed_table:
                    return
                table = await session.link()
            if command:
                await reply.say(
                    receipts.after_bet(view, reply.person.id, reply.styles(view.look), table)
                )
            else:
                await reply.say(receipts.table_moved(table))

    async def friends_clicked(self, reply: Reply) -> None:
        """Bring up the channel's table from a private menu, and link to it."""
        reply.require_permissions()
        # Others would see a response to this tap as a reply to a missing message.
        await reply.acknowledge()
        with await self.sessions.open(reply.place, reply.person.id) as session:
            await session.bring_down(reply.person.id, reply)
            table = await session.link()
        await reply.replace(menu.with_friends(table))

    async def seat_clicked(self, reply: Reply, action: SeatAction, asked: int) -> None:
        command = SEAT_COMMANDS[action](reply.person, asked=asked, seen=reply.seen)
        try:
            await self.tapper.tap(reply, command)
        except Refusal as refusal:
            is_too_much = isinstance(refusal.why, TOO_MUCH_TO_REPEAT)
            if reply.answered or not (is_too_much or refusal.why is Why.NO_EARLIER_BET):
                raise
            # The button is there for the others at the table, so ask this player for an amount.
            await self.bet_clicked(reply, asked)

    async def first_bet_clicked(self, reply: Reply, bet: Chips, asked: int) -> None:
        await self.tapper.tap(reply, Bet(reply.person, exactly(bet), asked=asked, seen=reply.seen))

    async def offer_taken(self, reply: Reply, bet: Chips, asked: int) -> None:
        """Place at the channel's table the bet that a private message has offered."""
        await reply.acknowledge()  # If the table moves, it must not be a reply to that message.
        with await self.sessions.at(reply.place, or_else=Why.TERMS_CHANGED) as session:
            view = await session.open(Bet(reply.person, exactly(bet), asked=asked), reply)
            table = await session.link()
        receipt = receipts.after_bet(view, reply.person.id, reply.styles(view.look), table)
        await reply.replace(layout(receipt) if isinstance(receipt, str) else receipt)

    async def bet_clicked(self, reply: Reply, asked: int) -> None:
        """Open the bet form."""
        if not reply.at_own_table:
            reply.require_permissions()
        player = reply.person.id
        view = (await self.sessions.tapped(reply, player)).view
        assert view
        if (balance := view.stack_of(player)) is None:
            balance = (await self.engine.read(wallets.balance, reply.place.server_id, player)).free
            balance += sum(each.bets.total for each in view.players if each.id == player)
        await reply.show_form(forms.bet_form(view, balance, asked, reply.seen or view.version))

    async def bet_entered(self, reply: Reply, asked: int, seen: int) -> None:
        texts = entered(reply.interaction)
        typed = {side: texts.get(name, "").strip() for side, name in forms.SIDE_BET_FIELDS.items()}
        beside = tuple((side, read_amount(text)) for side, text in typed.items() if text)
        bet = Bet(
            reply.person, read_amount(texts["amount"]), side_bets=beside, asked=asked, seen=seen
        )
        await self.tapper.submit(reply, bet)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(TableCog(bot), bot.player_commands)
