"""What can be wrong with a round's record, in words.

Draws, moves and seats count from 0, as they do in the record.
"""

from enum import Enum

from bot.game.records.verify import (
    Flaw,
    OutOfSequence,
    SpareCards,
    WrongDraw,
    WrongLink,
    WrongMove,
    WrongPayout,
)
from bot.game.refusals import Refusal
from bot.ui.words.language import Phrase, _

_CODES: dict[Enum, Phrase] = {
    Flaw.SECRET_LENGTH: Phrase("the server seed is not 32 bytes"),
    Flaw.COMMITMENT: Phrase("the server seed does not match its hash"),
    Flaw.PLAYER_COUNT: Phrase("there is not one player for each bet"),
    Flaw.VOID_PAID: Phrase("it was cancelled, but someone won or lost chips"),
    Flaw.SEEDS: Phrase(
        "a player's seed is not 1 to 32 letters and digits, or there are more seeds than players"
    ),
    Flaw.IMPOSSIBLE_SEEN: Phrase(
        "the earlier cards include more copies of a card than the shoe has"
    ),
    Flaw.UNFINISHED: Phrase("the moves or the cards run out before the round ends"),
    Flaw.NET_COUNT: Phrase("there is not one result for each bet"),
    Flaw.BROKEN_CHAIN: Phrase("its server seed does not follow from the round before"),
    Flaw.SEEN: Phrase("its earlier cards do not follow from the round before"),
}


def describe(flaw: Refusal) -> str:
    """Describe a flaw in a clause that can follow a colon."""
    match flaw.why:
        case Enum() as code:
            return str(_CODES[code])
        case WrongLink(latest):
            return _("its place in the chain of server seeds is not from 1 to {latest}").format(
                latest=latest
            )
        case WrongDraw(draw, claimed, drawn):
            return _("draw {draw} is recorded as {claimed}, but the seeds give {drawn}").format(
                draw=draw, claimed=claimed, drawn=drawn
            )
        case WrongMove(at):
            return _("move {move} is not allowed by the rules").format(move=at)
        case SpareCards(used):
            return _("the play uses only {used} of the recorded cards").format(used=used)
        case WrongPayout(seat, claimed, net):
            return _("seat {seat} has a result of {claimed}, but the play gives {net}").format(
                seat=seat, claimed=claimed, net=net
            )
        case OutOfSequence(expected):
            return _(
                "this table's next round should be {id}, so one is missing, repeated or out of "
                "order"
            ).format(id=expected)
    raise LookupError(f"There are no words for {flaw}")
