"""`/blackjack-admin usage`, and the running totals behind it."""

import shutil
from collections import Counter
from contextlib import closing

import pytest

from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.features.usage import messages, service, store
from bot.game.chips import MINT, Reason, Transfer, wallet
from bot.store import ledger, purging, scores, servers
from bot.store.batch_jobs import BatchJob, BatchJobKind
from bot.store.schema import open_writer, snapshot_of
from tests.benchmarks.long_history import build
from tests.store.pins import RELEASED
from tests.support.admins import reset
from tests.support.casino import buttons_of, components_of, private_message, said, text_of
from tests.support.members import erase, picture_in, traces
from tests.support.several_hands import choose_hands
from tests.support.tournaments import LOSS, WIN, reach_the_final
from tests.support.usage import totals_added_up_again, totals_kept

DAY = 86_400


async def usage(casino):
    return private_message(await casino.admin("usage"))


def in_a_transaction(db, now):
    return Transaction(db, now, bytes, Effects(), subscribed_hooks())


async def test_a_server_where_nobody_has_played(casino):
    report = await usage(casino)
    assert "Nobody has played" in text_of(report)
    assert not report.attachments
    assert list(buttons_of(report)) == ["All time"]


async def test_players_and_rounds_by_day(casino, stack):
    stack(WIN)
    await casino.solo(casino.carol, 100)
    await casino.wait(30 * DAY)  # Her round is now one day too old.
    for who in (casino.alice, casino.alice, casino.bob):
        stack(WIN)
        await casino.solo(who, 100)
    await casino.wait(2 * DAY)
    stack("AS AH 9H KD KC 7C")
    await casino.deal(casino.alice, casino.ada)

    report = await usage(casino)
    assert "**3 players · 4 rounds**\nToday: 2 players · 1 round" in text_of(report)
    assert (await picture_in(report)).width == 880
    (chart,) = (each["items"][0] for each in components_of(report) if "items" in each)
    assert "2 players · 3 rounds" in chart["description"]
    *_, today, earlier, _ = said(await casino.tap(casino.ada, report, "Each day")).splitlines()
    assert today == f"**{casino.env.now().day} {casino.env.now():%b}** · 2 · 1"
    assert earlier.endswith("** · 2 · 3")


async def test_several_hands_are_one_round_of_one_player(casino, stack):
    stack("AS AH AD 9H KS KH KD 7C")
    await choose_hands(casino, casino.alice, 3)
    await casino.solo(casino.alice, 100)
    report = text_of(await usage(casino))
    assert "**1 player · 1 round**" in report
    assert "Alice · **+450**\n-# 1 round · expected −1" in report


async def test_without_uploads_the_days_are_given_in_words(casino, stack):
    stack(WIN)
    await casino.solo(casino.alice, 100)
    await casino.deny("attach_files")
    report = await usage(casino)
    assert not report.attachments
    assert f"{casino.env.now():%b}** · 1 · 1" in text_of(report)


async def test_where_chips_came_from_and_went(casino, stack):
    await casino.economy(currency_name="gems")
    await casino.admin("grant", member=casino.alice, amount="500", reason="prize")
    await casino.wait(31 * DAY)
    for cards, bet in ((WIN, 100), (LOSS, 400)):
        stack(cards)
        await casino.solo(casino.alice, bet)
    await casino.admin("take", member=casino.alice, amount="30", reason="fine")
    await casino.admin("grant", member=casino.bob, amount="7", reason="prize")

    report = await usage(casino)
    assert (
        "### Created: 1,007 gems\nstarting balance · **1,000**\ngrant · **7**\n"
        "### Destroyed: 280 gems\nlost to the house · **250**\ntake · **30**\n"
        "-# In circulation now: 2,227 gems"
    ) in text_of(report)
    assert "Created: 2,507 gems" in said(await casino.tap(casino.ada, report, "All time"))


async def test_the_biggest_winners_are_shown_beside_what_they_would_expect(casino, stack):
    for who, cards, bet in (
        (casino.alice, WIN, 100),
        (casino.bob, WIN, 1000),
        (casino.carol, LOSS, 5),
    ):
        stack(cards)
        await casino.solo(who, bet)
    await casino.admin("board hide", member=casino.bob)
    winners = text_of(await usage(casino)).partition("this season\n")[2].splitlines()
    # The house edge of the default game is between 0.3% and 0.4%.
    assert winners[:2] in ([r"1\. Bob · **+1,500**", f"-# 1 round · expected −{n}"] for n in (3, 4))
    assert winners[2] == r"2\. Alice · **+150**"
    assert "Carol" not in str(winners)


async def test_the_totals_agree_with_the_ledger_and_the_history(casino, stack):
    await casino.slash(casino.carol, "daily")
    await reach_the_final(casino, stack, final=0)
    await casino.slash(casino.alice, "give", member=casino.bob, amount="10")
    await casino.wait(DAY)
    for cards in (WIN, LOSS):
        stack(cards)
        await casino.solo(casino.bob, 55)
    await reset(casino, "season")
    with snapshot_of(casino.path) as db:
        assert totals_kept(db) == totals_added_up_again(db)
        created, destroyed, held = service.supply(in_a_transaction(db, 0), casino.guild.id)
    assert created.keys() >= {Reason.DAILY, Reason.PRIZE, Reason.WIN}
    assert Reason.RESET in destroyed
    assert created.total() - destroyed.total() == held == 3 * 1000_00


async def test_erasure_leaves_only_totals_that_name_nobody(casino, stack):
    stack(WIN)
    await casino.solo(casino.alice, 100)
    await erase(casino, casino.alice)
    assert traces(casino, casino.alice) == set()
    report = text_of(await usage(casino))
    assert "**1 player · 1 round**" in report
    assert "erased · **1,150**" in report
    assert "Alice" not in report


@pytest.mark.parametrize("released", RELEASED)
def test_an_upgraded_database_counts_from_its_first_day(released, tmp_path):
    shutil.copy(RELEASED[released] / "blackjack.db", tmp_path)
    with closing(open_writer(tmp_path / "blackjack.db")) as db:
        play, chips, last_days = totals_kept(db)
        assert all((play, chips, last_days))
        assert (play, chips, last_days) == totals_added_up_again(db)


def test_a_purge_removes_one_servers_totals(tmp_path):
    build(tmp_path / "db", 1, rounds=50, players=5, now=DAY)
    with closing(open_writer(tmp_path / "db")) as db:
        servers.add(db, 2)
        ledger.post(db, 2, [Transfer(MINT, wallet(1), 5, Reason.DAILY)], DAY)
        in_a_transaction(db, DAY).leave(BatchJob(BatchJobKind.PURGE, 1))
        while purging.delete_some(db, 1):
            pass
        assert totals_kept(db) == ({}, {(2, 1, "daily"): (5, 0)}, {})


def test_every_reason_in_the_ledger_is_counted_and_named(tmp_path):
    with closing(open_writer(tmp_path / "db")) as db:
        servers.add(db, 1)
        ledger.post(db, 1, [Transfer(MINT, wallet(1), 100, reason) for reason in Reason], DAY)
        supply = service.supply(in_a_transaction(db, DAY), 1)
    assert supply.created == Counter(dict.fromkeys(Reason, 100))
    assert str(messages.all_time(supply).to_components()).count("**1**") == len(Reason)


def test_a_total_that_outgrows_64_bits_stops_no_transfer(tmp_path):
    there_and_back = [
        Transfer(MINT, wallet(1), 2**62, Reason.IMPORT),
        Transfer(wallet(1), MINT, 2**62, Reason.RESET),
    ]
    with closing(open_writer(tmp_path / "db")) as db:
        servers.add(db, 1)
        ledger.post(db, 1, there_and_back * 4, DAY)
        assert store.chips_by_reason(db, 1, 0)[0][Reason.IMPORT] == 2**64


def test_more_rounds_make_the_report_no_more_work(tmp_path):
    def steps_after(rounds):
        path, steps = tmp_path / f"{rounds}.db", []
        build(path, 1, rounds, players=10, now=100 * DAY)
        with closing(open_writer(path)) as db:
            for player in range(1, 6):  # So that both reports have as many winners to look up.
                scores.add(db, 1, player, 10**9, 100 * DAY)
            db.set_progress_handler(lambda: steps.append(1), 1)
            assert service.report(in_a_transaction(db, 100 * DAY), 1).days[-1].rounds == rounds
        return len(steps)

    assert steps_after(3000) < 1.1 * steps_after(100)
