"""A player downloads their own history. The cards are not stacked, so the records must verify."""

import csv
import io
import json

import pytest

from bot.cli import main
from bot.engine import solo, tables
from bot.features.history import download
from bot.game.people import Person
from bot.game.table.commands import SetHands, Void
from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import erase
from tests.support.pseudo import LOCALE, pseudo


async def play_solo(casino, who, rounds=1):
    for _ in range(rounds):
        await casino.wait(2)
        await casino.solo(who, 10)
        await casino.slash(who, "insurance", amount="0")  # It is refused unless an ace shows.
        while (await casino.chips(who))[1]:
            await casino.slash(who, "stand")


async def at_solo_table(casino, who, command):
    await casino.bot.engine.write(
        lambda tx: tables.tell(tx, [solo.find(tx, casino.guild.id, who.id)], command)
    )


async def files_from(casino, who, message=None, label="Download"):
    """The download's message, its rows and its records."""
    message = message or private_message(await casino.slash(who, "history"))
    sent = private_message(await casino.tap(who, message, label))
    sheet, records = [await attachment.read() for attachment in sent.attachments]
    assert sheet.startswith(b"\xef\xbb\xbf")
    return sent, list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))), records


def verify(records, tmp_path, capsys):
    (path := tmp_path / download.RECORDS_NAME).write_bytes(records)
    status = main(["verify", "--separately", str(path)])
    return status, capsys.readouterr().out.splitlines()[0]


async def test_every_kind_of_round_adds_up_and_verifies(casino, tmp_path, capsys):
    alice, bob = casino.alice, casino.bob
    await casino.slash(alice, "fair seed", seed="mine")
    await casino.deal(alice, bob)
    await casino.wait(120)
    await play_solo(casino, alice, 2)
    await play_solo(casino, bob)
    await at_solo_table(casino, alice, SetHands(Person(alice.id, "Alice"), 3))
    await play_solo(casino, alice)
    rounds = 4
    while not (await casino.chips(alice))[1]:
        await casino.solo(alice, 10)
        rounds += 1
    await at_solo_table(casino, alice, Void())

    sent, rows, records = await files_from(casino, alice)
    assert verify(records, tmp_path, capsys) == (0, f"Verified {rounds} rounds.")
    assert f"verify --separately {download.RECORDS_NAME}" in text_of(sent)
    assert main(["verify", str(tmp_path / download.RECORDS_NAME)]) == 1
    assert "add --separately" in capsys.readouterr().out
    assert len(rows) == 3 + 3 * (rounds - 3)
    assert [row["note"] for row in rows[:3]] == ["cancelled and refunded"] * 3
    assert 1000 + sum(float(row["won or lost"]) for row in rows) == (await casino.chips(alice))[0]
    shared = json.loads(records.splitlines()[-1])
    assert rows[-1]["round"] == f"round {shared['id']}"
    assert shared["players"] == [str(alice.id), None]
    assert str(bob.id).encode() not in records


async def test_a_row_has_the_cards_and_moves_and_a_live_round_is_left_out(casino, stack):
    stack("8S 6H 8D 10C 3S 10D 10H 9C", "10S 9H 6D 8C")
    hand = await casino.solo(casino.alice, 100)
    for move in ("Split", "Double", "Stand"):
        await casino.tap(casino.alice, hand, move)
    await casino.solo(casino.alice, 100)
    _, (row,), records = await files_from(casino, casino.alice)
    assert list(row.values())[2:] == [
        *("regular play", "Blackjack", "100", "0", "8S 3S 10D / 8D 10H"),
        *("Split, Double, Stand", "6H 10C 9C", "300", ""),
    ]
    assert len(records.splitlines()) == 1


async def test_a_home_games_dealer_gets_their_rounds_and_their_name_stays_text(
    casino, tmp_path, capsys
):
    dealer, bob = casino.member("x;=1+1"), casino.bob
    await casino.slash(dealer, "home start", dealer=dealer)
    await casino.click(bob, "Join")
    await casino.click(dealer, "Start")
    await casino.play(bob, 50)
    await casino.wait(100)
    _, (dealt,), records = await files_from(casino, dealer)
    _, (played,), _ = await files_from(casino, bob)
    assert (dealt["note"], played["note"]) == ("you dealt", "dealt by x;'=1+1")
    assert float(dealt["won or lost"]) == -float(played["won or lost"])
    assert verify(records, tmp_path, capsys) == (0, "Verified 1 round.")


@pytest.mark.parametrize(("limit", "value"), [("MOST_ROUNDS", 1), ("MOST_BYTES", 300)])
async def test_a_long_history_comes_in_parts_with_no_round_lost(casino, monkeypatch, limit, value):
    await play_solo(casino, casino.alice, 3)
    _, whole, _ = await files_from(casino, casino.alice)
    monkeypatch.setattr(download, limit, value)
    sent, rows, _ = await files_from(casino, casino.alice)
    assert "holds up to" in text_of(sent)
    while buttons_of(sent):
        sent, older, _ = await files_from(casino, casino.alice, sent, "Download older rounds")
        assert len(older) == 1
        rows += older
    assert rows == whole


async def test_the_spreadsheet_is_in_the_readers_language(foreign, casino):
    await play_solo(casino, casino.alice)
    await casino.admin("language", name=LOCALE)
    _, (row,), _ = await files_from(casino, casino.alice, label=pseudo("Download"))
    assert row[pseudo("played in")] == pseudo("regular play")


async def test_it_needs_attach_files_and_has_nothing_after_an_erasure(casino):
    await play_solo(casino, casino.alice)
    page = private_message(await casino.slash(casino.alice, "history"))
    await erase(casino, casino.alice)
    assert "haven't finished a round" in said(await casino.tap(casino.alice, page, "Download"))
    await casino.deny("attach_files")
    assert "Attach Files" in said(await casino.tap(casino.alice, page, "Download"))
