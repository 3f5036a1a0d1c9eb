"""Takes a tap or a form to its table, and tells the player whatever the table cannot."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from bot.client import BlackjackBot
from bot.engine import tables, wallets
from bot.features.coaching.messages import mistake_note
from bot.game.hand import Move
from bot.game.parsing.amounts import resolve_insurance
from bot.game.refusals import Refusal, Why
from bot.game.table.commands import Admission, Bet, Command, Leave, Play, PlayerCommand
from bot.game.table.view import TableView
from bot.session.private import PrivateSession
from bot.session.session import Session
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import Layout
from bot.ui.table import receipts
from bot.worker import jobs
from bot.worker.pool import Priority

T = TypeVar("T")


class Tapper:
    """Sends players' commands to their tables, on behalf of the cogs that play."""

    def __init__(self, bot: BlackjackBot) -> None:
        self._bot, self._sessions, self._flood_guard = bot, bot.sessions, bot.flood_guard

    async def tap(self, reply: Reply, command: PlayerCommand) -> None:
        """Run a button's command at its table, and reply privately if the table cannot show it."""
        if isinstance(command, Admission):  # One route has buttons that bet and one that leaves.
            reply.require_member_permissions()
        with await self._sessions.tapped(reply, reply.person.id) as session:
            before, on_table = session.view, session.is_on_table(reply)
            try:
                view = await self.watched(reply, session, command, session.tap)
            except Refusal as refusal:
                if refusal.why is not Why.STALE or not await _show_hand_if_stuck(reply, session):
                    raise
                return
            if not view:
                return
            self.forgive(reply, command, view)
            if isinstance(command, Leave) and before and view.live:  # The table does not show it.
                await reply.say(receipts.after_leaving(before, view, reply.person.id))
            elif not (on_table or session.is_on_table(reply)):
                await _point_to_the_table(reply, session, view)
            elif isinstance(command, Play) or view.live:
                await _show_hand_if_stuck(reply, session)

    async def submit(self, reply: Reply, command: PlayerCommand) -> None:
        """Run a form's command at its table, which may have moved while the form was open."""
        with await self._sessions.tapped(reply, reply.person.id) as session:
            on_table = session.is_on_table(reply)
            view = await self.watched(reply, session, command, session.click)
            self.forgive(reply, command, view)
            player = view.player(reply.person.id)
            # A round's buttons leave no room for Clear bet, so a held bet's receipt has it.
            if not on_table or (isinstance(command, Bet) and view.live and player and player.bet):
                await _point_to_the_table(reply, session, view)

    async def show_or_bet(self, reply: Reply, session: PrivateSession, bet: Bet | None) -> None:
        """Show a player their own table, and place their bet if they made one."""
        if not bet:
            await session.show(reply)
        elif session.view and session.view.live:
            await session.show(reply)
            raise Refusal(Why.HAND_IN_PLAY)
        else:
            await session.command(bet, reply)
            self._flood_guard.forgive(reply.person.id)

    async def step_aside(self, reply: Reply, aside: Layout) -> None:
        """Answer a tap at an own table with a private message that leads back to the table."""
        if reply.public_table:  # Drawing it leaves a fresh token, with which to draw it on return.
            with await self._sessions.own(reply, reply.person.id) as session:
                await session.show(reply)
        await reply.show_aside(aside)

    async def watched(
        self,
        reply: Reply,
        session: Session,
        command: PlayerCommand,
        submit: Callable[[PlayerCommand, Reply], Awaitable[T]],
    ) -> T:
        """Submit a command, and point out a mistake if the player has asked to be told of them."""
        if not (session.view and session.view.tell_mistakes):
            return await submit(command, reply)
        async with _watching_for_a_mistake(self._bot, reply, session, command):
            return await submit(command, reply)

    def forgive(self, reply: Reply, command: Command, view: TableView) -> None:
        """Stop a move, or a bet that was dealt at once, from counting as flooding.

        Unlike other commands, these cannot be repeated idly.
        """
        player = view.player(reply.person.id)
        if isinstance(command, Play) or (isinstance(command, Bet) and player and not player.bet):
            self._flood_guard.forgive(reply.person.id)


async def _point_to_the_table(reply: Reply, session: Session, view: TableView) -> None:
    """Send a private receipt with a link to the table, as a typed command would."""
    player, table = view.player(reply.person.id), await session.link()
    if (player and player.bet) or (view.dealt and view.dealt.seat_of(reply.person.id)):
        await reply.say(receipts.after_bet(view, reply.person.id, reply.styles(view.look), table))
    else:
        await reply.say(receipts.table_moved(table))


async def _show_hand_if_stuck(reply: Reply, session: Session) -> bool:
    """Show the player their hand if the table's message is stuck, and return whether it did."""
    player = reply.person.id
    if not await session.is_behind():
        return False
    view = session.view
    if not (view and view.dealt and view.dealt.seat_of(player)):
        return False
    await reply.say(receipts.hand_at_a_stuck_table(view, player, reply.styles(view.look)))
    return True


@asynccontextmanager
async def _watching_for_a_mistake(
    bot: BlackjackBot, reply: Reply, session: Session, command: PlayerCommand
) -> AsyncIterator[None]:
    """Grade the move made inside the `with` block, and tell the player if it was a mistake."""
    before = session.view
    live = before.live if before else None
    if not (live and isinstance(command, Play)) or live.round.rules.hints == "off":
        yield
        return
    free = (await bot.engine.read(wallets.balance, reply.place.server_id, reply.person.id)).free
    # A hint moves the stored version on, although the session's view stays as it was.
    version = (await bot.engine.read(tables.load, session.where.table_id)).table.version
    is_unchanged = bool(before and session.view and session.view.version == before.version)
    yield
    if not (is_unchanged and session.view) or session.view.version != version + 1:
        return  # The tap was ignored, or was not the only one.
    view, seat = live.decision_of(reply.person.id)
    move, insured = command.move, None
    if move is Move.INSURE:
        insured = resolve_insurance(
            command.insurance, balance=free, maximum=view.seats[seat].most_insurance
        )
        move = move if insured else Move.DECLINE
    with suppress(Refusal):  # The move stands, whether or not it can be graded.
        verdict = await bot.worker.run(
            jobs.verdict,
            view,
            seat,
            move,
            insured,
            free,
            priority=Priority.DRILL,
            asker=reply.person.id,
        )
        if verdict.is_mistake:
            await reply.say(mistake_note(verdict))
