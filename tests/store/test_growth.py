"""Work is counted in SQLite's own steps, which no busy machine can disturb."""

import os
import shutil
from contextlib import asynccontextmanager, closing
from functools import partial

import pytest

from bot.engine import admin, membership, recovery, reports, upkeep
from bot.engine.core import Engine
from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.features.admin import actions, settings
from bot.features.coaching import service
from bot.features.history import service as history
from bot.game.hand import Move
from bot.game.parsing.amounts import parse_amount
from bot.game.people import Person
from bot.game.table import commands
from bot.game.table.modes.home import Terms
from bot.store import batch_jobs, scores, tables
from bot.store.database import Database
from bot.store.displays import Place
from bot.store.ledger_reports import NEWEST
from bot.store.schema import open_reader, open_writer
from tests.benchmarks import long_history
from tests.benchmarks.idle_tables import play_once_each
from tests.support.stored import submit

LATER = 40 * 86_400
ONE, TWO = Person(1, "user1"), Person(2, "user2")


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
        assert job(Transaction(db, 0, bytes, Effects(), subscribed_hooks()))
    return len(counted)


@pytest.mark.parametrize(
    "job",
    [
        lambda tx: history.page(tx, 1, 1, NEWEST),
        lambda tx: service.stats_of(tx, 1, 1)[0].rounds,
        lambda tx: reports.ledger_page(tx, 1, 1, NEWEST),
        lambda tx: scores.page(tx.db, 1, scores.Order.BALANCE, 0, 0, 10),
        lambda tx: scores.page(tx.db, 1, scores.Order.NET, 0, 0, 10),
    ],
    ids=["history", "statistics", "ledger", "by balance", "by winnings"],
)
def test_a_first_page_takes_no_more_work_in_a_larger_server(databases, job):
    small, large = (steps(path, job) for path in databases)
    assert large < 1.2 * small


@asynccontextmanager
async def counting_engine(original, folder):
    """An engine on a copy of a database, and a list that gains the steps of each of its jobs."""
    database = Database(folder / f"{original.parent.name}.db")
    shutil.copy(original, database.path)
    write, costs = database.write, []

    def counted(job, db):
        ticks = []
        db.set_progress_handler(lambda: ticks.append(1), 1)
        result = job(db)
        costs.append(len(ticks))
        return result

    database.write = lambda job, on_commit=None: write(partial(counted, job), on_commit)
    await database.open()
    try:
        yield Engine(database, lambda: LATER, partial(os.urandom, 32), subscribed_hooks()), costs
    finally:
        await database.close()


def purge(tx):
    upkeep.server_removed(tx, 1)
    tx.now += LATER
    upkeep.start_purges(tx, [])


def drop_old_weeks(tx):
    tx.now += LATER
    upkeep.expire(tx)


@pytest.mark.parametrize(
    "job",
    [
        purge,
        drop_old_weeks,
        lambda tx: actions.new_season(tx, admin.Admin(1, TWO), 11),
        lambda tx: actions.reset(tx, admin.Admin(1, TWO), 1),
        lambda tx: membership.forget(tx, 1, 1, everywhere=True),
        lambda tx: membership.take_break(tx, 1, 3600),
    ],
    ids=["purge", "old weeks", "new season", "reset", "erasure", "break"],
)
async def test_no_job_holds_the_writer_for_longer_in_a_larger_server(
    databases, tmp_path, monkeypatch, job
):
    monkeypatch.setattr(batch_jobs, "ROWS_A_STEP", 10 if job is not purge else 100)
    monkeypatch.setattr("bot.engine.batch_jobs.PAUSE_SECONDS", 0)
    longest = []
    for path in databases:
        async with counting_engine(path, tmp_path) as (engine, costs):
            await engine.complete(job)
            longest.append(max(costs))
    assert longest[1] < 1.2 * longest[0]


async def test_a_long_job_leaves_no_pile_of_pages_for_one_commit_to_sync(databases, tmp_path):
    async with counting_engine(databases[1], tmp_path) as (engine, _):
        await engine.complete(purge)
        pages = engine.database.path.with_suffix(".db-wal").stat().st_size // 4096
    assert pages < 300  # SQLite's own checkpoints come at 1,000.


async def test_an_erasure_that_waits_on_a_home_game_costs_other_rounds_nothing(
    databases, tmp_path, stack
):
    async def cost_of_a_round(channel):
        stack("10S 9H 10D 8C")
        costs.clear()
        for command in (
            commands.Bet(TWO, parse_amount("5")),
            commands.DealNow(TWO),
            commands.Play(TWO, Move.STAND),
        ):
            view = await engine.write(submit, Place(1, channel), command)
        assert not view.live
        return sum(costs)

    async with counting_engine(databases[1], tmp_path) as (engine, costs):
        host, home = Person(3, "user3"), Place(1, 10)
        await engine.write(submit, home, commands.OpenHome(host, Terms()))
        for player in (ONE, Person(4, "user4")):
            await engine.write(submit, home, commands.JoinHome(player))
        await engine.write(submit, home, commands.BeginHome(host))
        usual = await cost_of_a_round(11)
        assert not await engine.write(membership.forget, 1, 1, everywhere=False)
        assert await cost_of_a_round(12) < 1.1 * usual


@pytest.mark.parametrize(
    "job",
    [
        lambda tx: (recovery.at_start(tx), tables.awake(tx.db)),
        lambda tx: actions.ban(tx, admin.Admin(1, TWO), TWO),
        lambda tx: membership.take_break(tx, TWO.id, 3600),
        lambda tx: membership.forget(tx, TWO.id, 1, everywhere=True),
        lambda tx: actions.reset(tx, admin.Admin(1, TWO), TWO.id),
        lambda tx: settings.set_rules(tx, admin.Admin(1, TWO), 2, {"decks": 2}),
        lambda tx: upkeep.channel_deleted(tx, 1, 2),
    ],
    ids=["start", "ban", "break", "erasure", "reset", "rule change", "deleted channel"],
)
def test_tables_that_a_job_does_not_concern_add_no_work(tmp_path, job):
    def steps_among(others):
        with closing(open_writer(tmp_path / f"{others}.db")) as db:
            db.execute("BEGIN")
            tx, ticks = Transaction(db, 0, partial(bytes, 32), Effects(), subscribed_hooks()), []
            for number in range(2, others + 3):
                person = TWO if number == 2 else Person(number + 10, "Other")
                view = submit(tx, Place(1, number), commands.Bet(person, parse_amount("5")))
                if number > 2:
                    tables.put_to_sleep(db, view.id, view.version)
            db.set_progress_handler(lambda: ticks.append(1), 1)
            job(tx)
        return len(ticks)

    assert steps_among(100) < 1.1 * steps_among(10)


@pytest.mark.parametrize(
    "job",
    [
        lambda tx: (recovery.at_start(tx), tables.awake(tx.db)),
        lambda tx: actions.ban(tx, admin.Admin(1, TWO), TWO),
        lambda tx: membership.forget(tx, TWO.id, 1, everywhere=True),
        lambda tx: settings.set_rules(tx, admin.Admin(1, TWO), 0, {"decks": 2}),
        lambda tx: settings.allow_channel(tx, admin.Admin(1, TWO), 3),
        lambda tx: upkeep.channel_deleted(tx, 1, 2),
        lambda tx: upkeep.server_removed(tx, 1),
    ],
    ids=["start", "ban", "erasure", "rule change", "channels", "deleted channel", "removal"],
)
def test_idle_solo_tables_add_no_work(tmp_path, job):
    def steps_among(players):
        with closing(open_writer(tmp_path / f"{players}.db")) as db:
            db.execute("BEGIN")
            tx, ticks = Transaction(db, 0, partial(bytes, 32), Effects(), subscribed_hooks()), []
            play_once_each(tx, Place(1, 2), range(1, players))
            db.set_progress_handler(lambda: ticks.append(1), 1)
            job(tx)
        return len(ticks)

    assert steps_among(100) < 1.1 * steps_among(10)
