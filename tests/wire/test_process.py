"""The real process on real sockets."""

import asyncio
import copy
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import pytest
import uv

from bot import __version__
from bot.ui.discord import emojis
from tests.wire import fake_discord
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import (
    lift_finger,
    open_table,
    reach_a_decision,
    stored_tables,
    table_in,
    tables_in,
    tap,
    until,
)
from tests.wire.servers import CHANNEL_ID

PROJECT = Path(__file__).parents[2]
PIPE = subprocess.PIPE


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=["wheel", "git URL"])
def installed(request, tmp_path, monkeypatch):
    """The `bin` folder of a new environment, with the project as it stands in the work tree."""
    monkeypatch.delenv("PYTHONPATH")  # Or the checkout would hide what the package lacks.
    source, venv, tool = tmp_path / "source", tmp_path / "venv", uv.find_uv_bin()
    for name in ("bot", "cogs"):
        shutil.copytree(PROJECT / name, source / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(PROJECT / name, source)
    if request.param == "wheel":
        run(tool, "build", "--wheel", "--python", sys.executable, cwd=source)
        (package,) = source.glob("dist/*.whl")
    else:
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        for command in (("init",), ("add", "."), (*author, "commit", "-m", "Test")):
            run("git", *command, cwd=source)
        package = f"git+{source.as_uri()}"
    run(tool, "venv", "--python", sys.executable, venv)
    run(tool, "pip", "install", "--python", venv, package)
    shutil.rmtree(source)
    return venv / "bin"


async def test_an_installed_bot_is_killed_in_mid_hand_and_finishes_it(installed, tmp_path):
    async with FakeDiscord() as fake:

        def start():
            program = str(installed / "blackjack-bot")
            return fake.spawn(program, python=installed / "python", cwd=tmp_path)

        bot = await start()
        await until(lambda: len(fake.emojis) == len(emojis.pictures()))
        table = await open_table(fake)
        for _ in range(3):
            await reach_a_decision(fake, table)
            await tap(fake, table, "Stand")
        await reach_a_decision(fake, table)
        before = copy.deepcopy(table)
        (hand,) = re.findall(r"# (\S+ \S+).*\n👉 \*\*user1", text_of(before))

        bot.kill()
        await bot.wait()
        await start()
        expected = len(emojis.pictures()) + 2  # Each is uploaded once, and each start lists them.
        await until(lambda: sum(r.path.endswith("emojis") for r in fake.requests) == expected)
        await lift_finger(fake, table)
        await fake.click(before, buttons_of(before)["Stand"])
        await until(lambda: "balance" in text_of(table))
        assert hand in text_of(table)
        assert not fake.unknown_routes
        assert sum(request.method == "PUT" for request in fake.requests) == 1
        assert "balances" in run(installed / "blackjack-bot", "audit", cwd=tmp_path)


def test_the_readme_runs_the_bot_on_a_tested_python_with_no_test_tools():
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    commands = re.findall(r"(?m)^uv run (.*)blackjack-bot", readme)
    assert len(commands) == 2
    assert all("--no-dev" in options.split() for options in commands)
    oldest, newest = re.search(r"Python 3\.(\d+) to 3\.(\d+)", readme).groups()
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["requires-python"] == f">=3.{oldest},<3.{int(newest) + 1}"


async def test_racing_taps_are_all_answered_and_the_table_ends_up_right(tmp_path):
    async with FakeDiscord(latency=0.02) as fake:
        await fake.spawn("-m", "bot", cwd=tmp_path)
        bets = [fake.slash("blackjack play", {"bet": "5"}, user=user) for user in range(1, 8)]
        await asyncio.gather(*bets)
        await until(lambda: tables_in(fake, CHANNEL_ID))
        (table,) = tables_in(fake, CHANNEL_ID)
        await until(lambda: len(re.findall(r"user\d 5", text_of(table))) == 7)
        deal = buttons_of(table)["Deal"]
        await asyncio.gather(*(fake.click(table, deal, user=user) for user in [*range(1, 8)] * 2))
        await until(
            lambda: (
                len(set(re.findall(r"\*\*user\d", text_of(table_in(fake, CHANNEL_ID))))) == 7
                and "**Dealer**" in text_of(table_in(fake, CHANNEL_ID))
            )
        )


async def first_chain(folder):
    """The chain of the first table that a bot makes in a new folder."""
    folder.mkdir()
    async with FakeDiscord() as fake:
        await fake.spawn("-m", "bot", cwd=folder)
        await fake.slash("blackjack play", {"bet": "5"})
        await until(lambda: tables_in(fake, CHANNEL_ID))
    return stored_tables(folder)[CHANNEL_ID].chain


async def test_the_cards_follow_a_seed_which_differs_at_each_start(tmp_path, monkeypatch):
    monkeypatch.setattr(fake_discord, "_starts", starts := Counter())
    first, second = await first_chain(tmp_path / "first"), await first_chain(tmp_path / "second")
    starts.clear()
    assert await first_chain(tmp_path / "first again") == first != second


def test_a_process_in_another_folder_imports_this_checkout(tmp_path):
    # With -S there is no installed copy to fall back on.
    found = run(sys.executable, "-S", "-c", "import bot; print(bot.__file__)", cwd=tmp_path)
    assert Path(found.strip()).samefile(PROJECT / "bot/__init__.py")


async def test_sigterm_stops_it_cleanly(tmp_path):
    async with FakeDiscord() as fake:
        bot = await fake.spawn("-m", "bot", cwd=tmp_path, stderr=PIPE)
        await open_table(fake)
        bot.terminate()
        log = (await asyncio.wait_for(bot.communicate(), 20))[1].decode()
    assert bot.returncode == 0
    assert str(tmp_path / "blackjack.db") in log
    assert not re.search("ERROR|WARNING|Traceback|fake.loopback.token", log)


async def refusal(fake, folder, **settings):
    loopback = Path(__file__).with_name("loopback.py")
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, loopback, str(fake.port), "-m", "bot"),
        env=os.environ | {"DISCORD_TOKEN": "fake.loopback.token"} | settings,
        cwd=folder,
        stderr=PIPE,
    )
    greeting, line = (await asyncio.wait_for(process.communicate(), 30))[1].decode().splitlines()
    assert f"Starting blackjack-bot {__version__} " in greeting
    assert process.returncode == 2
    return line


async def test_what_stops_a_start_gets_one_line(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database, and long enough for SQLite to say so.")
    async with FakeDiscord() as fake:
        fake.fail("GET", "/users/@me", 401)
        assert "rejected DISCORD_TOKEN" in await refusal(fake, tmp_path)
        assert "folder does not exist" in await refusal(fake, tmp_path, BLACKJACK_DB="no/x.db")
        assert "not a database" in await refusal(fake, tmp_path, BLACKJACK_DB="notes.txt")
        await fake.spawn("-m", "bot", cwd=tmp_path)
        assert "already using" in await refusal(fake, tmp_path)
