"""Tells a solo player of a mistake as soon as they make it, if they have asked for that."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.client import BlackjackBot
from bot.engine import wallets
from bot.features.coaching.messages import mistake_note
from bot.game.hand import Move
from bot.game.parsing.amounts import resolve_insurance
from bot.game.refusals import Refusal
from bot.game.table.commands import Play, PlayerCommand
from bot.session.session import Session
from bot.ui.discord.reply import Reply
from bot.worker import jobs
from bot.worker.pool import Priority


@asynccontextmanager
async def watching_for_a_mistake(
    bot: BlackjackBot, reply: Reply, session: Session, command: PlayerCommand
) -> AsyncIterator[None]:
    before = session.view
    live = before.live if before else None
    if not (live and isinstance(command, Play)) or live.round.rules.hints == "off":
        yield
        return
    free = (await bot.engine.read(wallets.balance, reply.place.server_id, reply.person.id)).free
    yield
    if not (before and session.view) or session.view.version != before.version + 1:
        return  # The tap was ignored, or was not the only one.
    move, insured = command.move, None
    if move is Move.INSURE:
        insured = resolve_insurance(
            command.insurance, balance=free, maximum=live.round.seats[0].most_insurance
        )
        move = move if insured else Move.DECLINE
    with suppress(Refusal):  # The move stands, whether or not it can be graded.
        verdict = await bot.worker.run(
            jobs.verdict,
            live.round,
            move,
            insured,
            free,
            priority=Priority.DRILL,
            asker=reply.person.id,
        )
        if verdict.is_mistake:
            await reply.say(mistake_note(verdict))
