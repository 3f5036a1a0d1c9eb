import asyncio
import gc
import logging
import os
import random
import secrets
import shutil
from contextlib import nullcontext, suppress
from importlib import import_module
from itertools import islice

import psutil
import pytest
import simcord
from discord.app_commands import Group, TransformerError
from hypothesis import settings

from bot.client import BlackjackBot
from bot.features.onboarding import welcome
from bot.game.rules import CLASSIC
from bot.store.schema import open_writer
from bot.ui.discord.emojis import Deck
from bot.ui.words import language
from bot.worker import jobs
from bot.worker.pool import Worker
from tests.support.cards import Stacker
from tests.support.casino import Casino, fit_pauses_to_simcord
from tests.support.clock import stop_the_clock_for_the_worker
from tests.support.pseudo import LOCALE, write_catalogue

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the worker. Test processes share the cores.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The tests in these folders drive real processes in real time, and so mostly wait.
WAITING_FOLDERS = {"browser", "released", "wire"}


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Have every test process begin with its share of the tests that wait.

    They then overlap, are not slowed by the tests that compute, and none is left to run alone at
    the end. xdist starts each process on an equal slice of this list.
    """
    processes = getattr(config, "workerinput", {}).get("workercount")
    if not processes:
        return
    waiting = [item for item in items if item.path.parent.name in WAITING_FOLDERS]
    others = (item for item in items if item.path.parent.name not in WAITING_FOLDERS)
    ordered = []
    for number in range(processes):
        size = (len(items) - len(ordered)) // (processes - number)
        share = waiting[number::processes]
        ordered += [*share, *islice(others, max(size - len(share), 0))]
    items[:] = [*ordered, *others]


def pytest_collection_finish():
    """Spare the garbage collector from walking every module and test again, as the bot does."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def stack(monkeypatch):
    return Stacker(monkeypatch)


@pytest.fixture
def errors(caplog):
    """The errors logged. A test that expects some checks them, then clears the list."""
    logged = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = logged.append
    logging.getLogger().addHandler(handler)
    yield logged
    logging.getLogger().removeHandler(handler)
    assert not logged


@pytest.fixture(scope="session")
def warm_worker():
    """One real worker process for all the tests, because starting it takes a second."""
    worker = Worker()
    close, worker.close = worker.close, lambda: None
    yield worker
    close()


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """A database as a first start makes it. Copying it is quicker than running the migrations."""
    path = tmp_path_factory.mktemp("template") / "new.db"
    open_writer(path).close()
    return path


async def wake(worker):
    """Its process ends when it has long been idle, or a test has killed it."""
    if worker._process and worker._process.alive:
        return
    await worker.run(jobs.house_edge, CLASSIC)
    # It yields to the bot by design, and so would starve beside the other test processes.
    with suppress(psutil.AccessDenied):
        psutil.Process(worker._process._child.pid).nice(psutil.Process().nice())
    await worker.run(jobs.chart, CLASSIC)


async def in_english_only(group, tree, translator):
    return group.to_dict(tree)


async def set_up_imported_extension(bot, name):
    """discord.py would run the module again for every bot, which is most of the cost of a start."""
    await import_module(name).setup(bot)


@pytest.fixture
async def casino(tmp_path, errors, warm_worker, new_database, monkeypatch, request):
    """Every test ends by checking the ledger, and that no interaction went unanswered."""
    if not request.node.get_closest_marker("card_art"):
        monkeypatch.setattr(Deck, "upload", lambda *_: asyncio.sleep(0))
    if not request.node.get_closest_marker("descriptions"):
        monkeypatch.setattr(Group, "get_translated_payload", in_english_only)
    if not request.node.get_closest_marker("welcome"):
        monkeypatch.setattr(welcome, "is_recent", lambda *_: False)
    if "foreign" not in request.fixturenames:  # A cog lists the languages as its module runs.
        monkeypatch.setattr(BlackjackBot, "load_extension", set_up_imported_extension)
    chance = random.Random(request.node.name)  # So that cards which are not stacked repeat too.
    monkeypatch.setattr(secrets, "token_bytes", chance.randbytes)
    monkeypatch.setattr(secrets, "randbits", chance.getrandbits)
    fit_pauses_to_simcord(monkeypatch)
    await wake(warm_worker)
    stop_the_clock_for_the_worker(monkeypatch)
    path = shutil.copy(new_database, tmp_path / "casino.db")
    env = simcord.Env(BlackjackBot(path, warm_worker), shard_count=1, settle_timeout=2)
    await env.start()
    casino = Casino(env, path)
    try:
        await env.settle()
        yield casino
        assert all(i.responded and not i.loading for i in env.backend.interactions.values())
        assert casino.audit() == []
    finally:
        await casino.stop()
        await env.shutdown()
    assert [error for error in env.errors if not isinstance(error, TransformerError)] == []


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Put a test's own calls into the bot on SimCord's clock."""
    casino = item.funcargs.get("casino")
    with casino.env.time_context() if casino else nullcontext():
        return (yield)


@pytest.fixture(scope="session")
def catalogues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogues")
    write_catalogue(folder)
    return folder


@pytest.fixture
def foreign(catalogues, monkeypatch):
    """The pseudo-language, read from a .po file as any other would be."""
    monkeypatch.setattr(language, "CATALOGUES", catalogues)
    language.language_of.cache_clear()
    yield language.language_of(LOCALE)
    language.language_of.cache_clear()
