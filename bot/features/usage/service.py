"""Counts each round, and gathers the figures that the usage report shows."""

from collections import Counter
from typing import NamedTuple

from bot.engine.hooks import EndedRound
from bot.engine.transaction import Transaction
from bot.features.usage import store
from bot.features.usage.store import Day
from bot.game.chips import Chips, Reason
from bot.game.people import Person
from bot.game.training import day_of
from bot.store import stats

DAYS_SHOWN = 30
WINNERS_SHOWN = 5


class Supply(NamedTuple):
    """Where a server's chips came from and went over some period, and how many there are now."""

    created: Counter[Reason]
    destroyed: Counter[Reason]
    held: Chips


class Winner(NamedTuple):
    """A member's winnings this season, beside what their play would win with average luck."""

    person: Person
    net: Chips
    rounds: int  # This and `expected` count only the rounds that have been graded.
    expected: float
    ungraded: int


class Usage(NamedTuple):
    """Everything that the usage report shows."""

    days: list[Day]  # The last is today.
    players: int  # How many different people played on those days.
    supply: Supply
    winners: list[Winner]


def count_round(tx: Transaction, ended: EndedRound) -> None:
    """Add a round and its players to today's totals. Several hands are still one round."""
    server_id, dealt, today = ended.stored.server_id, ended.dealt, day_of(tx.now)
    players = {person.id for person in (*dealt.people, dealt.dealer) if person}
    new_players = sum(store.note_player(tx.db, server_id, each, today) for each in players)
    store.add_round(tx.db, server_id, today, new_players)


def report(tx: Transaction, server_id: int) -> Usage:
    days = recent_days(tx, server_id)
    first = days[0].number
    # Someone who erased their data is no longer a member, but is still in their days' totals.
    players = max(store.count_players(tx.db, server_id, first), *(day.players for day in days))
    best = store.biggest_winners(tx.db, server_id, WINNERS_SHOWN)
    winners = [_winner(tx, server_id, person, net) for person, net in best]
    return Usage(days, players, supply(tx, server_id, first), winners)


def recent_days(tx: Transaction, server_id: int) -> list[Day]:
    today = day_of(tx.now)
    return store.days(tx.db, server_id, today - DAYS_SHOWN + 1, today)


def supply(tx: Transaction, server_id: int, first_day: int = 0) -> Supply:
    """The server's chips since the start of a day, or else of all time.

    Wins and losses at the tables nearly cancel out, so only the difference between them is kept.
    """
    created, destroyed = store.chips_by_reason(tx.db, server_id, first_day)
    cancelling = min(created[Reason.WIN], destroyed[Reason.LOSS])
    created[Reason.WIN] -= cancelling
    destroyed[Reason.LOSS] -= cancelling
    return Supply(+created, +destroyed, store.chips_held(tx.db, server_id))


def _winner(tx: Transaction, server_id: int, person: Person, net: Chips) -> Winner:
    totals = stats.load(tx.db, server_id, person.id)
    ungraded = stats.count_ungraded(tx.db, server_id, person.id)
    return Winner(person, net, totals.rounds, totals.expected + totals.side.expected, ungraded)
