"""What can be wrong with a record, in words. Draws, moves and seats count from 0, as in it."""

from enum import Enum

from msgspec import structs

from bot.game.records.verify import (
    Flaw,
    OutOfSequence,
    SpareCards,
    WrongDraw,
    WrongLink,
    WrongMove,
    WrongPayout,
)
from bot.game.refusals import Cause, Refusal

WORDING: dict[Enum | type[Cause], str] = {
    Flaw.SECRET_LENGTH: "the secret is not 32 bytes",
    Flaw.COMMITMENT: "the secret does not hash to the commitment",
    WrongLink: "its link is not from 1 to {latest}",
    Flaw.PLAYER_COUNT: "there is not one player for each bet",
    Flaw.VOID_PAID: "it is voided, yet someone won or lost chips",
    Flaw.SEEDS: "the seeds are not at most one a player, each of 1 to 32 letters and digits",
    Flaw.IMPOSSIBLE_SEEN: "the seen cards hold more of one card than the shoe does",
    WrongDraw: "draw {draw} is recorded as {claimed}, but the secret and the seeds give {drawn}",
    WrongMove: "move {at} is not allowed by the rules",
    Flaw.UNFINISHED: "the moves or the cards run out before the round ends",
    SpareCards: "the play uses only {used} of the recorded cards",
    Flaw.NET_COUNT: "there is not one net for each bet",
    WrongPayout: "seat {seat} has a net of {claimed}, but the play gives {net}",
    OutOfSequence: "this table's next round should be {expected}, so one is missing, "
    "repeated or out of order",
    Flaw.BROKEN_CHAIN: "its link in the chain does not follow on from the round before",
    Flaw.SEEN: "its seen cards do not follow on from the round before",
}


def describe(flaw: Refusal) -> str:
    why = flaw.why
    return (
        WORDING[why] if isinstance(why, Enum) else WORDING[type(why)].format(**structs.asdict(why))
    )
