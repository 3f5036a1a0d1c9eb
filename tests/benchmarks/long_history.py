"""Builds the database of one server with a long past, by repeating real rounds."""

import random
from contextlib import closing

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

OLD_TABLE = 10**6


def build(path, server_id, rounds, players, now, one_in=100):
    """Player 1 has `one_in` so many rounds, and stands in the middle of the leaderboard."""
    chance, archives = random.Random(0), _real_rounds(500)
    totals = {player: Stats() for player in range(1, players + 1)}
    with closing(open_writer(path)) as db:
        db.executescript("PRAGMA cache_size = -1000000; BEGIN")
        tx = Transaction(db, now, lambda: chance.randbytes(32), Effects(), subscribed_hooks())
        for player in totals:
            wallets.enrol(tx, server_id, Person(player, f"user{player}"))
        for number in range(1, rounds + 1):
            player = 1 if number % one_in == 0 else chance.randint(2, players)
            archive, net = chance.choice(archives)
            net *= player != 1
            db.execute(
                "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, 0, ?, 0, 0)",
                (number, server_id, OLD_TABLE, number, int(now), archive),
            )
            db.execute(
                "INSERT INTO results VALUES (?, 0, ?, ?, ?)", (number, server_id, player, net)
            )
            ledger.post(db, server_id, _transfers(player, net), now, OLD_TABLE)
            day = int(now) // 86_400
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
