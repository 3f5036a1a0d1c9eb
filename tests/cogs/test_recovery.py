"""Voided rounds, backups and restores."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.cli import main
from bot.client import BlackjackBot
from bot.engine import membership
from bot.game import play
from bot.session import registry
from bot.store.database import Database
from bot.store.upgrade import steps
from tests.store.pins import migrate_unchecked
from tests.support.casino import private_message, said
from tests.support.tournaments import card, start

HAND = "10S 10H 6D 10C"


def fail(*_, **__):
    raise ZeroDivisionError


async def reach_a_real_decision(casino):
    await casino.deal(casino.alice, bet=5)
    while "Hit" not in casino.enabled():
        await casino.click(
            casino.alice, "No insurance" if "No insurance" in casino.enabled() else "Bet again"
        )


@pytest.fixture
def cli(casino, monkeypatch, capsys):
    monkeypatch.setenv("BLACKJACK_DB", str(casino.path))
    return lambda *argv: (main(list(map(str, argv))), "".join(capsys.readouterr()))


def verify_all(cli, folder):
    (folder / "rounds.jsonl").write_text(cli("export", "rounds")[1])
    return cli("verify", folder / "rounds.jsonl")


async def test_tables_that_time_out_after_a_restart_stay_well_under_the_global_limit(casino, stack):
    stack("10S 6H 10D 5C 2S 3D 10H")
    await casino.deal(casino.alice)
    before = len(casino.env.http_requests)
    await casino.restart()
    await casino.wait(60)
    assert await casino.chips(casino.alice) == (1100, 0)
    each = sum("/channels/" in request.path for request in casino.env.http_requests[before:])
    # A whole batch runs down its clocks in step, so its requests come in the same seconds.
    assert 0 < each * registry.WAKE_BATCH <= 35 * min(registry.WAKE_PAUSE_SECONDS, 1), each


@pytest.mark.parametrize("found", ["at a start", "by a click", "by the clock"])
async def test_an_unreadable_table_is_refunded_and_spares_the_others(casino, stack, errors, found):
    stack(HAND, HAND)
    thread = casino.thread()
    await casino.deal(casino.alice)
    await casino.play(casino.carol, 30)
    await casino.wait(10)
    await casino.deal(casino.bob, channel=thread)
    await casino.bot.database.write(
        lambda db: db.execute("UPDATE tables SET snapshot = x'c1' WHERE id = 1")
    )
    if found == "by a click":
        await casino.click(casino.alice, "Hit")
    else:
        await (casino.restart() if found == "at a start" else casino.wait(20))
    assert "cancelled the last round" in casino.text()
    assert await casino.chips(casino.alice) == await casino.chips(casino.carol) == (1000, 0)
    assert await casino.chips(casino.bob) == (900, 100)
    await casino.play(casino.alice, 5)
    assert "Bets: Alice 5" in casino.text()
    assert any("refunded and replaced" in error.getMessage() for error in errors)
    errors.clear()


async def test_a_fault_in_the_core_voids_the_round_under_an_error_id(casino, cli, errors, tmp_path):
    await reach_a_real_decision(casino)
    before = sum(await casino.chips(casino.alice))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(play, "act", fail)
        apology = said(await casino.click(casino.alice, "Hit"))
    assert await casino.chips(casino.alice) == (before, 0)
    assert "got a refund" in casino.text()
    error_id = apology.split()[-1]
    where = rf"server={casino.guild.id} channel=\d+ table=1 round=1-\d+"
    assert re.fullmatch(f"{where}: move failed with error {error_id}", errors.pop().getMessage())
    assert "cancelled" in said(await casino.slash(casino.alice, "fair verify"))
    assert "cancelled" in said(await casino.click(casino.alice, "Review"))

    await casino.click(casino.alice, "Bet again")
    await casino.wait(100)
    status, out = verify_all(cli, tmp_path)
    assert status == 0
    assert "1 voided" in out


async def test_a_fault_in_an_onlookers_bet_voids_nothing(casino, stack, errors, monkeypatch):
    stack(HAND)
    await casino.deal(casino.alice)
    monkeypatch.setattr("bot.game.table.betting.resolve", fail)
    assert "error id" in said(await casino.play(casino.bob, 5))
    assert await casino.chips(casino.alice) == (900, 100)
    errors.pop()


async def test_a_table_that_cannot_be_drawn_still_settles(casino, stack, errors, monkeypatch):
    stack("2S 10H 3D 10C 4S 5H")
    await casino.deal(casino.alice)
    monkeypatch.setattr("bot.ui.table.hands.seat_title", fail)
    await casino.click(casino.alice, "Hit")
    await casino.wait(61)
    assert await casino.chips(casino.alice) == (900, 0)
    assert {error.exc_info[0] for error in errors} == {ZeroDivisionError}
    errors.clear()


async def test_a_restore_refunds_live_rounds_and_never_deals_a_revealed_secret(
    casino, cli, tmp_path
):
    copy = tmp_path / "backup.db"
    await reach_a_real_decision(casino)
    at_backup = sum(await casino.chips(casino.alice))
    assert cli("backup", copy)[0] == 0
    assert copy.stat().st_mode & 0o077 == 0
    assert "already using" in cli("restore", copy)[1]
    secrets = []
    for restores in range(3):
        await casino.wait(100)
        await casino.click(casino.alice, "Bet again")
        await casino.wait(100)
        secrets.append(json.loads(cli("export", "rounds")[1].splitlines()[-1])["proof"]["secret"])
        status, out = verify_all(cli, tmp_path)
        assert (status, "new chain starts early" in out) == (0, restores > 0)

        await casino.stop()
        assert cli("restore", copy)[0] == 0
        await casino.env.restart_bot(BlackjackBot(casino.path, casino.bot.worker))
        assert await casino.chips(casino.alice) == (at_backup, 0)
        assert "cancelled the last round" in casino.text()
    assert len(set(secrets)) == 3
    assert len(casino.requests("PUT", "/commands")) == 1
    assert len(list(tmp_path.glob("casino.db.replaced-*[0-9]"))) == 3


async def test_backup_and_restore_touch_nothing_but_backups(casino, cli, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    for arguments in [
        ("backup", notes),
        ("backup", casino.path),
        ("backup", tmp_path),
        ("backup", tmp_path / "nowhere/backup.db"),
        ("restore", notes),
        ("restore", tmp_path / "missing.db"),
    ]:
        status, out = cli(*arguments)
        assert (status, out.count("\n")) == (2, 1)
    assert notes.read_text() == "mine"
    assert cli("backup", tmp_path / "daily.db")[0] == cli("backup", tmp_path / "daily.db")[0] == 0


async def test_an_older_database_is_backed_up_before_it_is_migrated(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as db:
        migrate_unchecked(db, 3)
        db.executescript("INSERT INTO servers (id) VALUES (7)")
    database = Database(path)
    await database.open()
    await database.close()
    for file, version in ((path, steps.latest_format()), (tmp_path / "old.db.format-3.backup", 3)):
        with closing(sqlite3.connect(file)) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (version,)
            assert db.execute("SELECT id FROM servers").fetchall() == [(7,)]


async def test_a_restore_keeps_breaks_and_repaints_a_table_that_was_asleep(
    casino, cli, stack, tmp_path
):
    stack("AS 9H KD 7C", HAND)
    await casino.deal(casino.alice)
    await casino.wait(400)
    cli("backup", tmp_path / "backup.db")
    await casino.click(casino.alice, "Bet again")
    await casino.bot.engine.write(membership.take_break, casino.bob.id, 3600)
    await casino.stop()
    cli("restore", tmp_path / "backup.db")
    await casino.env.restart_bot(BlackjackBot(casino.path, casino.bot.worker))
    assert "Your turn" not in casino.text()
    assert "on a break" in said(await casino.play(casino.bob, 5))


async def test_damage_is_named_and_never_replaces_a_good_backup(casino, cli, tmp_path, monkeypatch):
    good, bad = tmp_path / "good.db", tmp_path / "bad.db"
    await casino.play(casino.alice, 5)
    cli("backup", good)
    content = good.read_bytes()
    with closing(sqlite3.connect(good)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'tables'").fetchone()
    bad.write_bytes(content[: (page - 1) * 4096] + b"\xff" * 4096 + content[page * 4096 :])
    monkeypatch.setenv("BLACKJACK_DB", str(bad))
    assert cli("audit") == (1, "The file is damaged. Restore a backup.\n")
    assert "damaged" in cli("backup", good)[1]
    assert good.read_bytes() == content
    monkeypatch.setenv("BLACKJACK_DB", str(tmp_path / "elsewhere.db"))
    assert "Try an earlier backup" in cli("restore", bad)[1]
    monkeypatch.setenv("BLACKJACK_DB", str(bad))
    assert (cli("restore", good)[0], cli("audit")[0]) == (0, 0)


async def test_a_faulty_erasure_does_not_stop_a_settlement(casino, stack, errors, monkeypatch):
    stack(HAND)
    await casino.deal(casino.alice)
    question = private_message(await casino.slash(casino.alice, "account forget"))
    await casino.alice.click(question, label="Erase here")
    monkeypatch.setattr("bot.store.members.erase", fail)
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (900, 0)
    assert "still waits" in errors.pop().getMessage()


async def test_a_lost_placement_or_archive_costs_no_more_than_itself(casino, stack):
    stack("AS 9H KD 7C", "AS 9H KD 7C", HAND)
    await casino.deal(casino.alice)
    for _ in range(2):
        await casino.click(casino.alice, "Bet again")
    for damage in ("displays SET placement = x'c1'", "rounds SET archive = x'c1' WHERE id = 1"):
        await casino.bot.database.write(lambda db, sql=f"UPDATE {damage}": db.execute(sql))
    await casino.restart()
    assert await casino.chips(casino.alice) == (1200, 100)
    with casino.patience(12):
        assert "in 1 round" in said(await casino.slash(casino.alice, "stats"))


@pytest.mark.parametrize("how", ["restored", "started over"])
async def test_a_button_of_an_earlier_database_never_acts_on_this_one(casino, cli, tmp_path, how):
    cli("backup", tmp_path / "backup.db")
    await start(casino)
    free = card(casino)
    await casino.wait(5)
    await casino.stop()
    if how == "restored":
        assert cli("restore", tmp_path / "backup.db")[0] == 0
    else:
        casino.path.unlink()
    for _ in range(2):  # It is remembered at later starts.
        await casino.restart()
    await start(casino, entry="300")

    assert "out of date" in said(await casino.alice.click(free, label="Join"))
    assert await casino.chips(casino.alice) == (1000, 0)
    assert "You're in" in said(await casino.alice.click(card(casino), label="Join"))


async def test_a_restore_is_undone_by_restoring_the_file_that_it_replaced(casino, cli, tmp_path):
    cli("backup", tmp_path / "backup.db")
    await casino.slash(casino.alice, "daily")
    await casino.stop()
    cli("restore", tmp_path / "backup.db")
    (replaced,) = tmp_path.glob("*.replaced-*[0-9]")
    assert cli("restore", replaced)[0] == 0
    await casino.restart()
    assert await casino.chips(casino.alice) == (1200, 0)
