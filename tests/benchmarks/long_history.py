"""Builds the database of one server with a long past, by repeating real rounds."""

import random
from contextlib import closing
from itertools import cycle

import msgspec

from bot.engine import wallets
from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.features.usage import store as usage
from bot.game.chips import HOUSE, Reason, Transfer, escrow, wallet
from bot.game.people import Person
from bot.game.records.archive import archive_of
from bot.game.rules import CLASSIC
from bot.game.stats import GradedSeat, Stats
from bot.store import ledger, scores, stats
from bot.store.schema import open_writer
from tests.support.pure_table import PEOPLE, PureTable

OLD_TABLE, DAY = 10**6, 86_400


def build(path, server_id, rounds, players, now, one_in=100, regulars=(1,), days=0):
    """Play `rounds` over the last `days`.

    The regulars share `one_in` so many of them, and stand in the middle of the leaderboard. The
    other players have the ids from 2 up.
    """
    chance, archives = random.Random(0), _real_rounds(500)
    others = range(2, 2 + players - len(regulars))
    totals = {player: Stats() for player in (*regulars, *others)}
    with closing(open_writer(path)) as db:
        db.executescript("PRAGMA cache_size = -1000000; BEGIN")
        began = now - days * DAY
        tx = Transaction(db, began, lambda: chance.randbytes(32), Effects(), subscribed_hooks())
        for player in totals:
            wallets.enrol(tx, server_id, Person(player, f"user{player}"))
        turns = cycle(regulars)
        for number in range(1, rounds + 1):
            is_regular, at = number % one_in == 0, int(began) + days * DAY * number // rounds
            player = next(turns) if is_regular else chance.choice(others)
            archive, net = chance.choice(archives)
            net *= not is_regular
            db.execute(
                "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, 0, ?, 0, 0)",
                (number, server_id, OLD_TABLE, number, at, archive),
            )
            db.execute(
                "INSERT INTO results VALUES (?, 0, ?, ?, ?)", (number, server_id, player, net)
            )
            ledger.post(db, server_id, _transfers(player, net), at, OLD_TABLE)
            day = at // DAY
            usage.add_round(db, server_id, day, usage.note_player(db, server_id, player, day))
            totals[player].add(GradedSeat(net, -2, False, 1, 1))
        for player, total in totals.items():
            stats.save(db, server_id, player, total)
            scores.add(db, server_id, player, total.net, now)
        db.execute("COMMIT")


def _real_rounds(count):
    game = PureTable(CLASSIC, chips=10**9)
    while len(game.ended) < count:
        game.time_out() if game.table.clocks() else game.bet(PEOPLE[0], 5)
    archives = (archive_of(dealt) for dealt in game.ended)
    return [(msgspec.msgpack.encode(archive), archive.nets[0]) for archive in archives]


def _transfers(player, net):
    yield Transfer(wallet(player), escrow(player), 5_00, Reason.BET)
    yield Transfer(
        escrow(player),
        HOUSE if net < 0 else wallet(player),
        5_00,
        Reason.LOSS if net < 0 else Reason.STAKE_RETURNED,
    )
    if net > 0:
        yield Transfer(HOUSE, wallet(player), net, Reason.WIN)
