"""The database's side of the drills. They touch no chips, tables or statistics."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import channels, games, gate
from bot.engine.seats import seats_of
from bot.engine.transaction import Transaction
from bot.features.coaching import store as mistakes
from bot.features.coaching.service import HABITS
from bot.features.training import store
from bot.features.training.refusals import TrainingWhy
from bot.features.training.store import Worksheet
from bot.game.chips import PlayerId
from bot.game.parsing.options import Value
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.game.rules import Rules
from bot.game.training import DAILY_HANDS, Decide, Drill, Progress, day_of
from bot.game.variants import PRESETS
from bot.store import servers
from bot.store.displays import Place
from bot.store.scores import Ranked

ON_THE_BOARD = 10


class DrillStatus(NamedTuple):
    """What a drill's message shows, beside its question."""

    progress: Progress
    mistakes_left: int
    daily: str
    board: list[Ranked]  # This and `finished` are filled in once they have finished the daily.
    finished: int


class TrainingRules(NamedTuple):
    """The rules that a player trains under."""

    rules: Rules
    is_own: bool  # Whether they chose them. If not, they are the channel's.


def training_rules(
    tx: Transaction, place: Place, player: PlayerId, preset: str = ""
) -> TrainingRules:
    """The preset's rules if one is named, or else the player's own, or else the channel's."""
    own = PRESETS.get(preset) or store.load(tx.db, place.server_id, player).rules
    return TrainingRules(own or channels.rules_dealt_at(tx, place), is_own=own is not None)


def rules_within_reach(tx: Transaction, place: Place, player: PlayerId) -> list[Rules]:
    """All the rules that the player can ask for a chart of: their tables', and their training's."""
    nearby = games.within_reach(tx, place, player)
    return [
        *(rules for game in nearby for rules in (game.rules, game.next_rules)),
        training_rules(tx, place, player).rules,
    ]


def choose_rules(
    tx: Transaction, place: Place, player: PlayerId, rules: Rules | None
) -> TrainingRules:
    """Remember the player's own rules, or with None forget them."""
    servers.add(tx.db, place.server_id)
    progress = store.load(tx.db, place.server_id, player)
    # With a new ticket, a question about the old rules is replaced when it is next tapped.
    progress = replace(progress, rules=rules, ticket=_next_ticket(tx, progress))
    store.save(tx.db, place.server_id, player, progress)
    return training_rules(tx, place, player)


def change_rule(
    tx: Transaction, place: Place, player: PlayerId, key: str, value: Value
) -> TrainingRules:
    """Change one of the rules that the player trains under, which makes them all their own."""
    rules = training_rules(tx, place, player).rules
    return choose_rules(tx, place, player, replace(rules, **{key: value}))


def worksheet(tx: Transaction, server_id: int, player: PlayerId) -> Worksheet:
    """Load what a turn needs, or refuse if the player has a hand in play without hints."""
    check_no_hand_without_hints(tx, server_id, player)
    return Worksheet(
        store.load(tx.db, server_id, player),
        mistakes.mistakes_to_ask(tx.db, server_id, player, 2),
        store.daily_answers(tx.db, player, day_of(tx.now)),
    )


def record(
    tx: Transaction,
    server_id: int,
    person: Person,
    before: Worksheet,
    after: Progress,
    is_right: bool | None,
) -> DrillStatus | None:
    """Store a turn and any answer, and return the new status.

    It returns None if another turn was stored first.
    """
    asked, player = before.progress, person.id
    answers = store.daily_answers(tx.db, player, after.day)
    is_daily = after.drill is Drill.DAILY
    if store.load(tx.db, server_id, player).ticket != asked.ticket or (
        is_daily and answers != before.daily
    ):
        return None
    servers.add(tx.db, server_id)
    after = replace(after, ticket=_next_ticket(tx, asked))
    if is_right is not None and isinstance(asked.question, Decide) and asked.question.mistake:
        turn = None if is_right else after.ticket
        mistakes.requeue_mistake(tx.db, server_id, player, asked.question.mistake, turn)
    if is_daily:
        answers += "" if is_right is None else str(int(is_right))
        after = replace(after, daily=len(answers))
        if _save_daily(tx, server_id, person, after.day, answers):
            after = replace(after, days_played=after.days_played + 1)
    store.save(tx.db, server_id, player, after)
    if is_right is not None and after.drill:
        tx.hooks.drill_answered.run(tx, server_id, player, after.drill, is_right)
    return _status(tx, server_id, player, after, answers)


def status(tx: Transaction, server_id: int, player: PlayerId) -> DrillStatus:
    """The current status of the player's drill."""
    progress = store.load(tx.db, server_id, player)
    answers = store.daily_answers(tx.db, player, progress.day)
    return _status(tx, server_id, player, progress, answers)


def _status(
    tx: Transaction, server_id: int, player: PlayerId, progress: Progress, answers: str
) -> DrillStatus:
    board = list[Ranked](), 0
    is_finished = progress.drill is Drill.DAILY and not progress.question
    if is_finished and servers.economy(tx.db, server_id).leaderboard:
        board = store.daily_board(tx.db, server_id, progress.day, ON_THE_BOARD)
    return DrillStatus(
        progress, mistakes.count_mistakes_to_ask(tx.db, server_id, player), answers, *board
    )


def drill_habits(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Put the player's costliest habits first in the mistakes drill."""
    mistakes.queue_habits_first(tx.db, server_id, player, HABITS)


def claim_share(tx: Transaction, place: Place, player: PlayerId, day: int) -> str:
    """Mark the day's result as shared, and return its answers. It can be shared only once."""
    gate.check_channel(tx, place)
    gate.check_member(tx, place.server_id, player)
    if not store.note_shared(tx.db, place.server_id, player, day, shared=True):
        raise Refusal(TrainingWhy.DAILY_SHARED)
    return store.daily_answers(tx.db, player, day)


def _next_ticket(tx: Transaction, progress: Progress) -> int:
    # The clock keeps the ticket above any from before an erasure, whose buttons may still show.
    return max(progress.ticket + 1, int(tx.now * 10))


def _save_daily(tx: Transaction, server_id: int, person: Person, day: int, answers: str) -> bool:
    """Save the answers, and return whether they newly put the player on this server's board."""
    store.save_daily_answers(tx.db, person.id, day, answers)
    is_finished = len(answers) == DAILY_HANDS
    return is_finished and store.add_to_board(tx.db, server_id, person, day, answers.count("1"))


def check_no_hand_without_hints(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Refuse a drill during a hand without hints, as the drill could ask about that very hand."""
    for each in seats_of(tx, server_id, player):
        live = each.stored.table.live
        seat = live.seat_of(player) if live and live.round.rules.hints == "off" else None
        if live and seat is not None and live.round.seats[seat].open_hand is not None:
            raise Refusal(TrainingWhy.NO_DRILL_IN_A_HAND)
