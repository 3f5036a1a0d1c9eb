"""Playing a hand at any table, by command or by button."""

from discord import Interaction, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.game.chips import Chips
from bot.game.hand import Move
from bot.game.parsing.amounts import Word, exactly
from bot.game.refusals import PlainMistake, Refusal, Why
from bot.game.table.commands import Play
from bot.game.table.view import TableView
from bot.session.session import Session
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import layout
from bot.ui.layout.forms import entered
from bot.ui.table import buttons, costly_move, forms, offers, receipts
from bot.ui.words.typed import read_amount
from cogs.taps import Tapper


class MovesCog(commands.Cog):
    """The commands and buttons that make a move or answer the insurance question."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.sessions, self.tapper = bot.sessions, Tapper(bot)
        bot.router.add(buttons.MOVE, self.move_clicked)
        bot.router.add(buttons.QUICK_STAND, self.quick_stand_clicked)
        bot.router.add(costly_move.CONFIRM, self.move_confirmed)
        bot.router.add(costly_move.GO_BACK, self.move_dropped)
        bot.router.add(offers.SHOW_HAND, self.show_own_table)
        bot.router.add(buttons.INSURANCE_FORM, self.part_clicked)
        bot.router.add(forms.INSURANCE_ENTERED, self.insurance_entered)

    @app_commands.command(description=locale_str("Take another card"))
    async def hit(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.HIT)

    @app_commands.command(description=locale_str("Keep your cards and end your turn"))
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
        description=locale_str("When the dealer shows an ace, bet that they have blackjack")
    )
    @app_commands.describe(
        amount=locale_str("Up to half your bet (the default). Type 0 for no insurance")
    )
    async def insurance(self, interaction: Interaction, amount: str | None = None) -> None:
        await self._move(interaction, Move.INSURE, amount)

    async def move_clicked(self, reply: Reply, move: Move, asked: int) -> None:
        """Play the move that was tapped, or first ask about one that is clearly costly."""
        # Insure for the price on show, and no more if the player has gained chips since.
        premium = await self._premium(reply) if move is Move.INSURE else None
        amount = exactly(premium) if premium else Word.MOST
        try:
            await self.tapper.tap(
                reply, Play(reply.person, move, amount, asked=asked, seen=reply.seen)
            )
        except Refusal as refusal:
            if not isinstance(refusal.why, PlainMistake):
                raise
            view = (await self.sessions.tapped(reply, reply.person.id)).view
            assert view
            style, is_own = reply.styles(view.look)[0], reply.at_own_table
            cards = costly_move.cards_at_stake(view.live, reply.person.id, style)
            question = costly_move.question(
                refusal.why, cards, asked, reply.seen or view.version, reply.pool, is_own=is_own
            )
            await (self.tapper.step_aside(reply, question) if is_own else reply.say(question))

    async def quick_stand_clicked(self, reply: Reply, asked: int) -> None:
        await self.move_clicked(reply, Move.STAND, asked)

    async def move_confirmed(
        self, reply: Reply, is_own: bool, move: Move, asked: int, seen: int
    ) -> None:
        """Play a costly move that the player has confirmed."""
        command = Play(reply.person, move, confirmed=True, asked=asked, seen=seen)
        if is_own:
            await self.tapper.tap(reply, command)
            return
        with await self.sessions.asked_about(reply) as session:
            view = await session.command(command, reply)
        await reply.replace(layout(await _receipt(reply, session, view)))

    async def move_dropped(self, reply: Reply, is_own: bool) -> None:
        """Go back to the table without playing the costly move."""
        await (self.show_own_table(reply) if is_own else reply.replace(costly_move.dropped()))

    async def show_own_table(self, reply: Reply) -> None:
        """Show the player their own table as it stands, in place of a private message."""
        with await self.sessions.own(reply, reply.person.id) as session:
            await session.show(reply)

    async def part_clicked(self, reply: Reply, asked: int) -> None:
        """Open the form to insure for less than the full price."""
        if (premium := await self._premium(reply)) is None:
            raise Refusal(Why.NO_HAND)
        await reply.show_form(forms.insurance_form(premium, asked, await self._seen(reply)))

    async def insurance_entered(self, reply: Reply, asked: int, seen: int) -> None:
        amount = read_amount(entered(reply.interaction)["amount"])
        await self.tapper.submit(
            reply, Play(reply.person, Move.INSURE, amount, asked=asked, seen=seen)
        )

    async def _premium(self, reply: Reply) -> Chips | None:
        """The player's price for insurance, or None unless the table is asking about it."""
        view = (await self.sessions.tapped(reply, reply.person.id)).view
        seats = (
            zip(view.live.people, view.live.premiums, strict=False) if view and view.live else ()
        )
        return next((premium for person, premium in seats if person.id == reply.person.id), None)

    async def _seen(self, reply: Reply) -> int:
        view = (await self.sessions.tapped(reply, reply.person.id)).view
        return reply.seen or (view.version if view else 0)

    async def _move(self, interaction: Interaction, move: Move, amount: str | None = None) -> None:
        async with Reply(interaction) as reply:
            command = Play(reply.person, move, read_amount(amount) if amount else Word.MOST)
            with await self.sessions.playing(reply, reply.person.id) as session:
                view = await self.tapper.watched(reply, session, command, session.command)
            self.tapper.forgive(reply, command, view)
            if not reply.showed_table:
                await reply.say(await _receipt(reply, session, view))


async def _receipt(reply: Reply, session: Session, view: TableView) -> str:
    return receipts.your_hand(view, reply.person.id, reply.styles(view.look), await session.link())


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(MovesCog(bot), bot.player_commands)
