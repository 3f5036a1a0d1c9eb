"""Builds the database of a server whose members use every feature, on top of a long history."""

import random
from contextlib import closing

from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.features.rewards import store as rewards
from bot.features.rewards.achievements import ACHIEVEMENTS
from bot.features.rewards.items import ITEMS
from bot.features.rewards.progress import Progress
from bot.features.seasons import winners
from bot.features.training import store as training
from bot.game.people import Person
from bot.game.stats import GradedSeat
from bot.game.training import DAILY_HANDS, day_of
from bot.game.training import Progress as Learning
from bot.store import audit_log, restrictions, scores
from bot.store.audit_log import ActionKind, Details
from bot.store.displays import Place
from bot.store.schema import open_writer
from tests.benchmarks import long_history
from tests.benchmarks.idle_tables import play_once_each

ADMIN, ROLE = Person(1, "Admin"), 1
DAYS = 90


def build(path, server_id, members, rounds, regulars, now):
    """The regulars share a tenth of the rounds. Everyone else has the ids from 2 up."""
    long_history.build(path, server_id, rounds, members, now, 10, regulars, DAYS)
    others, chance = range(2, 2 + members - len(regulars)), random.Random(0)
    with closing(open_writer(path)) as db:
        db.executescript("PRAGMA cache_size = -1000000; BEGIN")
        tx = Transaction(db, now, lambda: chance.randbytes(32), Effects(), subscribed_hooks())
        for player in (*regulars, *others):
            _play(tx, server_id, player, chance)
        for one_in, habit in (
            (10, _shop),
            (10, _train),
            (30, _solve_the_puzzle),
            (50, _be_granted_chips),
            (500, _be_banned),
        ):
            for player in others[one_in - 1 :: one_in]:
                habit(tx, server_id, player, chance)
        play_once_each(tx, Place(server_id, 1), others[::10])
        winners.end_season(tx, server_id, 0)
        _log(tx, server_id, ActionKind.NEW_SEASON, None)
        db.execute("COMMIT")


def _play(tx, server_id, player, chance):
    """Give a member what play leaves besides rounds: a level, an accuracy and a claimed daily."""
    earned = chance.sample(list(ACHIEVEMENTS), chance.randint(0, 10))
    progress = Progress(chance.randrange(20_000), day=day_of(tx.now) - 1, achievements=earned)
    rewards.save(tx.db, server_id, player, progress)
    decisions = chance.randint(20, 60)
    graded = GradedSeat(0, 0, 0, decisions, chance.randint(decisions // 2, decisions))
    scores.add_decisions(tx.db, server_id, player, scores.week_of(tx.now), [graded])
    restrictions.change(tx.db, server_id, player, daily_at=int(tx.now) - 2 * long_history.DAY)


def _shop(tx, server_id, player, chance):
    item = chance.choice(list(ITEMS.values()))
    rewards.add_item(tx.db, server_id, player, item.key)
    rewards.wear(tx.db, server_id, player, item.slot, item.key)
    order = rewards.RoleOrder(server_id, player, ROLE)
    rewards.add_order(tx.db, order, 10_00)
    rewards.close_order(tx.db, order)


def _train(tx, server_id, player, chance):
    training.save(tx.db, server_id, player, Learning(days_played=chance.randint(1, DAYS)))


def _solve_the_puzzle(tx, server_id, player, chance):
    for day in (day_of(tx.now) - 1, day_of(tx.now)):
        answers = "".join(chance.choices("0111", k=DAILY_HANDS))
        training.save_daily_answers(tx.db, player, day, answers)
        person = Person(player, f"user{player}")
        training.add_to_board(tx.db, server_id, person, day, answers.count("1"))


def _be_granted_chips(tx, server_id, player, chance):
    _log(tx, server_id, ActionKind.GRANT, player, chips=chance.randint(1, 500) * 100)


def _be_banned(tx, server_id, player, chance):
    restrictions.change(tx.db, server_id, player, banned=True)
    _log(tx, server_id, ActionKind.BAN, player)


def _log(tx, server_id, kind, player, **details):
    audit_log.add(tx.db, server_id, tx.now, ADMIN, kind, player, Details(**details), "a reason")
