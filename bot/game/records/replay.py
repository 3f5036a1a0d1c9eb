"""Plays a script through the same `deal` and `act` that tables use."""

from collections.abc import Iterator

from bot.game.play import act, deal
from bot.game.records.record import Script
from bot.game.refusals import Refusal
from bot.game.round import Round
from bot.game.shoe import OutOfCards, StackedShoe


class IllegalMove(Exception):
    def __init__(self, at: int) -> None:
        super().__init__(at)
        self.at = at


class Unfinished(Exception):
    """The moves or the cards ran out before the round was over."""


def positions(script: Script, seen: bytes = b"") -> Iterator[Round]:
    """The round after the deal, and then after each move."""
    try:
        round = deal(script.rules, script.bets, StackedShoe(script.cards, seen))
        yield round
        for at, action in enumerate(script.actions):
            try:
                round = act(round, action)
            except Refusal:
                raise IllegalMove(at) from None
            yield round
    except OutOfCards:
        raise Unfinished from None


def replay(script: Script) -> Round:
    *_, round = positions(script)
    if round.phase.live:
        raise Unfinished
    return round
