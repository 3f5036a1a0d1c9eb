"""The accuracy board ranks by the evidence, and shows the plain share of right moves."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from bot.game.stats import GradedSeat
from bot.store import scores
from bot.store.schema import open_writer
from bot.store.scores import SEASON, Order
from tests.released import casino

RELEASED = Path(casino.__file__).with_name("format-20") / "blackjack.db"
RECORDS = [(20, 20), (59, 60), (10, 20), (100, 200), (59, 60)]  # Right moves, and all moves.
# By position in `RECORDS`: the rank, and the share in hundredths of a percent.
BOARD = [(3, 10_000), (1, 9833), (5, 5000), (4, 5000), (1, 9833)]


@pytest.fixture
def released(tmp_path):
    """A released database in which nobody has an accuracy, its server, and some of its players."""
    path = shutil.copy(RELEASED, tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE scores SET decisions = 0, best_moves = 0, accuracy = NULL")
        (server,) = db.execute("SELECT server_id FROM scores").fetchone()
        ranked = scores.page(db, server, Order.NET, SEASON, 0, len(RECORDS))
    return Path(path), server, [each.person.id for each in ranked]


def board(db, server, players):
    page = {each.person.id: each for each in scores.page(db, server, Order.ACCURACY, SEASON, 0, 9)}
    for player in players:
        assert scores.place_of(db, server, Order.ACCURACY, SEASON, player) == page[player]
    return [(page[player].rank, page[player].score) for player in players]


def test_more_evidence_ranks_higher(released):
    path, server, players = released
    with closing(open_writer(path, Event())) as db:
        for player, (right, moves) in zip(players, RECORDS, strict=True):
            scores.add_decisions(db, server, player, SEASON, [GradedSeat(0, 0, 0, moves, right)])
        assert board(db, server, players) == BOARD


def test_an_upgrade_ranks_the_old_scores_in_the_same_way(released):
    path, server, players = released
    with closing(sqlite3.connect(path)) as db, db:
        for player, (right, moves) in zip(players, RECORDS, strict=True):
            db.execute(
                "UPDATE scores SET best_moves = ?, decisions = ?, accuracy = ? WHERE user_id = ?",
                (right, moves, 10_000 * right // moves, player),
            )
    with closing(open_writer(path, Event())) as db:
        assert board(db, server, players) == BOARD
