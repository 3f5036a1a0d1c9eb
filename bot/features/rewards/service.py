"""The jobs that count what members do, pay their quests, and load the daily page and profile."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.engine import gate, wallets
from bot.engine.hooks import EndedRound
from bot.engine.transaction import Transaction
from bot.features.economy import service as economy
from bot.features.economy.service import Claimed
from bot.features.rewards import deeds, store
from bot.features.rewards.deeds import Deed, Deeds
from bot.features.rewards.items import Outfit
from bot.features.rewards.progress import BONUS_DAYS, Progress
from bot.features.rewards.quests import QUESTS
from bot.features.rewards.refusals import QuestChipsOffered, RewardsWhy
from bot.features.rewards.store import Member
from bot.features.training.store import daily_answers
from bot.game.chips import CHIP, Chips, PlayerId, Reason
from bot.game.economy import Economy
from bot.game.hand import Hand
from bot.game.people import Person
from bot.game.records.archive import RoundId
from bot.game.refusals import Broke, Refusal
from bot.game.round import Phase
from bot.game.stats import GradedSeat, Stats
from bot.game.training import DAILY_HANDS, Drill, day_of
from bot.store import members, restrictions, stats
from bot.store.integrity import savepoint

# Once a result has this many pieces of news, the other players' news waits for the next round.
ENOUGH_NEWS = 3
PAID = "paid_"  # With an amount after it, this announces a claim.


class Today(NamedTuple):
    """A member's day so far."""

    progress: Progress
    economy: Economy
    puzzle: str  # Their answers in today's puzzle.
    is_on_a_break: bool
    ready_daily: Chips  # What their daily would pay now, or 0 if it is not ready.


class Profile(NamedTuple):
    """What a profile shows of a member."""

    person: Person
    progress: Progress
    outfit: Outfit
    stats: Stats


class Paid(NamedTuple):
    """The outcome of claiming finished quests."""

    amount: Chips
    balance: Chips


def count_round(tx: Transaction, ended: EndedRound) -> None:
    """Count a settled round for each player who saw it through, and for a home game's dealer."""
    dealt = ended.dealt
    if dealt.round.phase is not Phase.SETTLED:
        return
    players: dict[PlayerId, tuple[list[str], list[Hand]]] = {}
    for seat, result in enumerate(dealt.results()):  # With several hands, that is the first seat.
        if not result.timed_out:
            players[result.person.id] = deeds.of_seat(dealt, seat)
    if dealt.dealer:
        players[dealt.dealer.id] = [Deed.DEALING], []
    shared = deeds.of_table(ended.stored.table, len(players))
    server_id, round_id = ended.stored.server_id, str(RoundId(ended.stored.id, dealt.number))
    announced = 0
    for player, (own, winning_hands) in players.items():
        if member := store.load(tx, server_id, player):
            progress = member.progress
            progress.add(dict.fromkeys(shared + own, 1), member.economy.quest_chips * CHIP)
            progress.keep_best_hand(winning_hands, is_private=ended.is_private)
            if announced < ENOUGH_NEWS:
                announced += progress.announce(round_id)
            store.save(tx.db, server_id, player, progress)


def count_grades(
    tx: Transaction, server_id: int, player: PlayerId, rounds: Sequence[GradedSeat]
) -> None:
    _count(tx, server_id, player, map(deeds.of_grade, rounds))


def count_answer(
    tx: Transaction, server_id: int, player: PlayerId, drill: Drill, is_right: bool
) -> None:
    done: list[str] = [Deed.ANSWER, Deed.RIGHT_ANSWER if is_right else Deed.WRONG_ANSWER]
    if is_right and drill is Drill.COUNT:
        done.append(Deed.RIGHT_COUNT)
    if drill is Drill.DAILY and daily_answers(tx.db, player, day_of(tx.now)) == "1" * DAILY_HANDS:
        done.append(Deed.PERFECT_PUZZLE)
    _count(tx, server_id, player, [dict.fromkeys(done, 1)])


def count_tournament_win(tx: Transaction, server_id: int, player: PlayerId) -> None:
    _count(tx, server_id, player, [{Deed.TOURNAMENT_WIN: 1}])


def _count(tx: Transaction, server_id: int, player: PlayerId, in_order: Iterable[Deeds]) -> None:
    if member := store.load(tx, server_id, player):
        for each in in_order:
            member.progress.add(each, member.economy.quest_chips * CHIP)
        store.save(tx.db, server_id, player, member.progress)


def daily_bonus(tx: Transaction, server_id: int, player: PlayerId, daily: Chips) -> Chips:
    """A tenth of the daily for each of the six days before today on which the member played."""
    member = store.load(tx, server_id, player)
    return daily * member.progress.days_played_of_last(BONUS_DAYS) // 10 if member else 0


def unclaimed(tx: Transaction, server_id: int, player: PlayerId) -> Chips:
    member = store.load(tx, server_id, player)
    return member.progress.unclaimed if member else 0


def pay_quests(tx: Transaction, server_id: int, player: PlayerId) -> Chips:
    """Pay for the member's finished quests, and return how much that was."""
    member = store.load(tx, server_id, player)
    if not (member and (amount := member.progress.take_unclaimed())):
        return 0
    wallets.check_room(tx, server_id, player, amount)
    wallets.mint(tx, server_id, player, amount, Reason.QUEST)
    store.save(tx.db, server_id, player, member.progress)
    return amount


def claim(tx: Transaction, server_id: int, player: PlayerId) -> Paid:
    """Pay for the member's finished quests, or refuse if there are none."""
    gate.check_member(tx, server_id, player)
    if not (amount := pay_quests(tx, server_id, player)):
        raise Refusal(RewardsWhy.NOTHING_TO_CLAIM)
    return Paid(amount, wallets.balance(tx, server_id, player).free)


def claim_at_own_table(tx: Transaction, server_id: int, player: PlayerId, shown: RoundId) -> Paid:
    """Pay for finished quests, and say so under the round on show, whose balance then adds up."""
    paid = claim(tx, server_id, player)
    progress = member_of(tx, server_id, player).progress
    earlier = progress.announced if progress.announced_in == str(shown) else []
    kept = [key for key in earlier if key not in QUESTS]  # The payment takes the quests' place.
    progress.announced_in, progress.announced = str(shown), [f"{PAID}{paid.amount}", *kept]
    store.save(tx.db, server_id, player, progress)
    return paid


def offer_quest_chips(tx: Transaction, server_id: int, player: PlayerId, broke: Broke) -> None:
    """Raise a more helpful refusal than `broke`, if the member has quests to claim."""
    if amount := unclaimed(tx, server_id, player):
        raise Refusal(QuestChipsOffered(broke.balance, broke.minimum, amount))


def start_day(tx: Transaction, server_id: int, person: Person) -> tuple[Claimed | Refusal, Today]:
    """Pay the member's daily if it is ready, or else say why not, and load their day."""
    gate.check_member(tx, server_id, person.id)
    wallets.enrol(tx, server_id, person)
    daily: Claimed | Refusal
    try:
        with savepoint(tx.db):
            daily = economy.claim_daily(tx, server_id, person)
    except Refusal as refusal:
        daily = refusal
    return daily, today(tx, server_id, person.id)


def today(tx: Transaction, server_id: int, player: PlayerId) -> Today:
    progress, settings = member_of(tx, server_id, player)
    answers = daily_answers(tx.db, player, progress.day)
    is_on_a_break = bool(break_end(tx, server_id, player))
    ready_daily = economy.ready_daily(tx, server_id, player)
    return Today(progress, settings, answers, is_on_a_break, ready_daily)


def profile(tx: Transaction, server_id: int, player: PlayerId, reader: PlayerId) -> Profile:
    """Load a member's profile as `reader` may see it.

    A hand's cards give away its moves and result, so only its player sees one from a private round.
    """
    if not (member := store.load(tx, server_id, player)):
        raise Refusal(RewardsWhy.NO_PROFILE)
    if reader != player:
        member.progress.best_hand = member.progress.best_public_hand
    return Profile(
        Person(player, members.name(tx.db, server_id, player) or ""),
        member.progress,
        store.outfit(tx.db, server_id, player),
        stats.load(tx.db, server_id, player),
    )


def member_of(tx: Transaction, server_id: int, player: PlayerId) -> Member:
    """Load the member who is asking, or refuse if they have no account in this server."""
    if not (member := store.load(tx, server_id, player)):
        raise Refusal(RewardsWhy.NO_ACCOUNT)
    return member


def break_end(tx: Transaction, server_id: int, player: PlayerId) -> int | None:
    """When the player's break ends, or None if they are not on one."""
    user_hash = restrictions.hash_user(tx.db, player)
    until = restrictions.in_force(tx.db, server_id, player, user_hash).break_until
    return until if until > tx.now else None


def erase(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Keep only which quests they finished today. The rest goes with the member's own row."""
    if (member := store.load(tx, server_id, player)) and member.progress.finished_today:
        store.keep_quests_past_erasure(tx, server_id, player, member.progress.finished_today)
