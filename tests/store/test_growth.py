"""Work is counted in SQLite's own steps, which no busy machine can disturb."""

from contextlib import closing

import pytest

from bot.engine import coaching, history, reports
from bot.engine.transaction import Effects, Transaction
from bot.store import scores
from bot.store.journal import NEWEST
from bot.store.schema import open_reader
from tests.benchmarks import long_history


@pytest.fixture(scope="module")
def databases(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("growth") / "sized.db" for _ in range(2)]
    for path, scale in zip(paths, (1, 5), strict=True):
        long_history.build(path, 1, 1200 * scale, 200 * scale, 0)
    return paths


def steps(path, job):
    counted = []
    with closing(open_reader(path)) as db:
        db.set_progress_handler(lambda: counted.append(1), 1)
        assert job(Transaction(db, 0, bytes, Effects()))
    return len(counted)


@pytest.mark.parametrize(
    "job",
    [
        lambda tx: history.page(tx, 1, 1, NEWEST),
        lambda tx: coaching.stats_of(tx, 1, 1)[0].rounds,
        lambda tx: reports.ledger_page(tx, 1, 1, NEWEST),
        lambda tx: scores.page(tx.db, 1, scores.Order.BALANCE, 0, 0, 10),
        lambda tx: scores.page(tx.db, 1, scores.Order.NET, 0, 0, 10),
    ],
    ids=["history", "statistics", "ledger", "by balance", "by winnings"],
)
def test_a_first_page_takes_no_more_work_in_a_larger_server(databases, job):
    small, large = (steps(path, job) for path in databases)
    assert large < 1.2 * small
