"""Plays a script through the same `deal` and `act` that tables use."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

from bot.game.chips import Chips
from bot.game.events import CardDealt, DealerDrew, Event, MoveMade, WagerSettled
from bot.game.play import act, deal
from bot.game.records.record import Script
from bot.game.refusals import Refusal
from bot.game.round import Round
from bot.game.shoe import OutOfCards, StackedShoe

E = TypeVar("E", bound=Event)


class IllegalMove(Exception):
    """The script's move at index `at` is against the rules."""

    def __init__(self, at: int) -> None:
        super().__init__(at)
        self.at = at


class Unfinished(Exception):
    """The moves or the cards ran out before the round was over."""


class ReplayStep(NamedTuple):
    """The deal or one move, with the automatic steps that followed it."""

    events: list[Event]
    round: Round  # As it then stood.


class Replay(NamedTuple):
    """A round played to its end."""

    steps: list[ReplayStep]

    def events(self, kind: type[E]) -> list[E]:
        return [event for step in self.steps for event in step.events if isinstance(event, kind)]

    def moves(self) -> Iterator[tuple[Round, MoveMade, list[Event]]]:
        """Each move, between the round that it was made in and the events that it led to."""
        for before, step in pairwise(self.steps):
            made, *following = step.events
            assert isinstance(made, MoveMade)
            yield before.round, made, following

    def cards_used(self) -> int:
        return len(self.events(CardDealt)) + len(self.events(DealerDrew))

    def nets(self) -> tuple[Chips, ...]:
        """Each seat's gain or loss."""
        by_seat: Counter[int] = Counter()
        for settled in self.events(WagerSettled):
            by_seat[settled.seat] += settled.net
        return tuple(by_seat.values())


def replay(script: Script, seen: bytes = b"") -> Replay:
    """Play a script to its end, or raise `IllegalMove` or `Unfinished`.

    `seen` holds the cards of the shoe's earlier rounds, for callers that count cards.
    """
    events: list[Event] = []
    try:
        shoe = StackedShoe(script.cards, seen)
        round = deal(script.rules, script.bets, shoe, events, script.side_bets)
        steps = [ReplayStep(events, round)]
        for at, action in enumerate(script.actions):
            events = []
            try:
                round = act(round, action, events)
            except Refusal:
                raise IllegalMove(at) from None
            steps.append(ReplayStep(events, round))
    except OutOfCards:
        raise Unfinished from None
    if round.phase.live:
        raise Unfinished
    return Replay(steps)
