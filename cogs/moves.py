"""Playing a hand at any table, by command or by button."""

from discord import Interaction, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.game.chips import Chips
from bot.game.hand import Move
from bot.game.parsing.amounts import Word, exactly
from bot.game.refusals import PlainSlip, Refusal, Why
from bot.game.table.commands import Play
from bot.ui.discord.reply import Reply
from bot.ui.layout.forms import entered
from bot.ui.player import receipts
from bot.ui.table import buttons, forms
from bot.ui.words.typed import read_amount
from cogs.taps import Tapper


class MovesCog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.sessions, self.tapper = bot.sessions, Tapper(bot)
        bot.router.add(buttons.MOVE, self.move_clicked)
        bot.router.add(forms.MOVE_CONFIRMED, self.move_confirmed)
        bot.router.add(buttons.INSURANCE_FORM, self.part_clicked)
        bot.router.add(forms.INSURANCE_ENTERED, self.insurance_entered)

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
        # The price on show, and not more if they have come by chips since.
        premium = await self._premium(reply) if move is Move.INSURE else None
        amount = exactly(premium) if premium else Word.MOST
        try:
            await self.tapper.tap(
                reply, Play(reply.person, move, amount, asked=asked, seen=reply.seen)
            )
        except Refusal as refusal:
            if not isinstance(refusal.why, PlainSlip):
                raise
            await reply.show_form(forms.slip_form(refusal.why, asked, await self._seen(reply)))

    async def move_confirmed(self, reply: Reply, move: Move, asked: int, seen: int) -> None:
        command = Play(reply.person, move, confirmed=True, asked=asked, seen=seen)
        await self.tapper.submit(reply, command)

    async def part_clicked(self, reply: Reply, asked: int) -> None:
        if (premium := await self._premium(reply)) is None:
            raise Refusal(Why.NO_HAND)
        await reply.show_form(forms.insurance_form(premium, asked, await self._seen(reply)))

    async def insurance_entered(self, reply: Reply, asked: int, seen: int) -> None:
        amount = read_amount(entered(reply.interaction)["amount"])
        await self.tapper.submit(
            reply, Play(reply.person, Move.INSURE, amount, asked=asked, seen=seen)
        )

    async def _premium(self, reply: Reply) -> Chips | None:
        """None unless they are being asked about insurance."""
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
                styles, table = reply.styles(view.look), await session.link()
                await reply.say(receipts.your_hand(view, reply.person.id, styles, table))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(MovesCog(bot), bot.player_commands)
