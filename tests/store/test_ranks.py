"""Pages that rank or sum up a server's members: their figures, and their work as it grows."""

import random
from contextlib import closing

import pytest

from bot.features.onboarding import store as onboarding
from bot.features.training import store as training
from bot.game.chips import Reason, Transfer, escrow, wallet
from bot.game.training import day_of
from bot.store import ledger, restrictions, scores
from bot.store.schema import open_writer
from bot.store.scores import SEASON, Order
from tests.benchmarks import busy_server
from tests.store.test_growth import steps

SERVER, NOW, REGULAR = 1, 1_800_000_000, 10**6
SMALL, LARGE = 600, 1800
BANNED = range(31, 400, 30)  # They have all played the daily puzzle.


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """Both have the same few members who are banned, hidden, being reset or in a hand."""
    paths = {members: tmp_path_factory.mktemp("ranks") / "busy.db" for members in (SMALL, LARGE)}
    for members, path in paths.items():
        busy_server.build(path, SERVER, members, 2 * members, [REGULAR], NOW)
        with closing(open_writer(path)) as db:
            db.executescript("BEGIN; UPDATE marks SET banned = 0")
            for player in BANNED:
                restrictions.change(db, SERVER, player, banned=True)
                restrictions.change(db, SERVER, player + 1, hidden=True)
            for player in (BANNED[0], 5):
                db.execute("INSERT INTO pending VALUES (?, ?, 'reset', NULL)", (SERVER, player))
            for table_id, player in db.execute("SELECT id, owner FROM tables LIMIT 9").fetchall():
                bet = Transfer(wallet(player), escrow(player), 500_00, Reason.BET)
                ledger.post(db, SERVER, [bet], NOW, table_id)
                db.execute("UPDATE tables SET awake = 1 WHERE id = ?", (table_id,))
                db.execute("UPDATE table_people SET seated = 1 WHERE table_id = ?", (table_id,))
            db.execute("COMMIT")
    return paths


def true_scores(db, order):
    query = {
        Order.BALANCE: "SELECT owner, sum(balance) FROM accounts WHERE owner > 0 GROUP BY owner",
        Order.NET: "SELECT user_id, net FROM scores WHERE week = 0",
        Order.ACCURACY: "SELECT user_id, accuracy FROM scores WHERE week = 0",
    }[order]
    left_out = {5, *BANNED, *(player + 1 for player in BANNED)}
    return {player: score for player, score in db.execute(query) if player not in left_out}


@pytest.mark.parametrize("order", Order)
def test_a_rank_is_one_more_than_the_members_ahead(servers, order):
    with closing(open_writer(servers[SMALL])) as db:
        true = true_scores(db, order)
        ranks = {who: 1 + sum(other > true[who] for other in true.values()) for who in true}
        for player in (*range(2, 100), *random.Random(0).sample(range(100, SMALL), 50)):
            own = scores.place_of(db, SERVER, order, SEASON, player)
            assert (own and own.rank) == ranks.get(player)
        pages = (scores.page(db, SERVER, order, SEASON, at, 50) for at in range(0, SMALL, 50))
        listed = [(each.rank, each.person.id) for page in pages for each in page]
    assert listed == sorted((rank, player) for player, rank in ranks.items())


@pytest.mark.parametrize("order", Order)
def test_a_rank_only_steps_through_an_index_for_those_ahead(servers, order):
    def place(tx):
        return scores.place_of(tx.db, SERVER, order, SEASON, REGULAR)

    small, large = (steps(path, place) for path in servers.values())
    assert large - small < 3 * (LARGE - SMALL)


def test_the_daily_puzzles_board_leaves_out_the_banned(servers):
    with closing(open_writer(servers[SMALL])) as db:
        query = "SELECT user_id, score FROM dailies WHERE day = ? ORDER BY score DESC, rowid"
        true = [row for row in db.execute(query, (day_of(NOW),)) if row[0] not in BANNED]
        best, players = training.daily_board(db, SERVER, day_of(NOW), 5)
    assert players == len(true) > 5
    assert [(each.rank, each.person.id) for each in best] == [
        (1 + sum(other > score for _, other in true), player) for player, score in true[:5]
    ]


@pytest.mark.parametrize("read", [restrictions.bans, onboarding.balances])
def test_other_members_add_no_work(servers, read):
    small, large = (steps(path, lambda tx: read(tx.db, SERVER)) for path in servers.values())
    assert large < 1.2 * small
