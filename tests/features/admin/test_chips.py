"""Grants, resets, and the records of them."""

import pytest

from tests.support.admins import exported, reset
from tests.support.casino import private_message, said, text_of


async def test_grant_and_take_are_recorded_with_who_and_why(casino):
    await casino.play(casino.alice, 100)
    assert "now 2,400" in said(
        await casino.admin("grant", member=casino.alice, amount="1.5k", reason="prize")
    )
    for amount, answer in [("2401", "only has 2,400 chips"), ("-5", "minimum"), ("all", "now 0")]:
        taken = await casino.admin("take", member=casino.alice, amount=amount, reason="oops")
        assert answer in said(taken)
    assert await casino.chips(casino.alice) == (0, 100)
    ledger = said(await casino.admin("ledger", member=casino.alice))
    assert ledger.index("**−2,400** take") < ledger.index("**+1,500** grant")
    assert "by Ada · prize" in ledger
    assert said(await casino.admin("log")).count("**Ada**") == 2


async def test_a_win_is_paid_in_full_past_the_cap_on_grants(casino, stack):
    stack("10S 10H 9C 10D 10C 8C")

    def grant(amount):
        return casino.admin("grant", member=casino.alice, amount=amount, reason="test")

    assert "room for 999,999,999,000" in said(await grant("1000b"))
    await grant("999,999,999,000")
    await casino.deal(casino.alice, casino.bob)
    await casino.wait(60)
    assert await casino.chips(casino.alice) == (10**12 + 100, 0)
    assert await casino.chips(casino.bob) == (1100, 0)
    assert "room for 0" in said(await casino.slash(casino.alice, "daily"))


async def test_a_new_season_waits_for_live_hands_and_carries_nothing_over(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.economy(gift_account_days=0)
    await casino.slash(casino.carol, "daily")
    await casino.deal(casino.alice, bet=900)
    await casino.play(casino.bob, 300)
    await casino.admin("reset season")
    assert await casino.chips(casino.carol) == (1200, 0)

    assert "1 player will be reset" in await reset(casino, "season")
    assert await casino.chips(casino.bob) == await casino.chips(casino.carol) == (1000, 0)
    gift = await casino.slash(casino.alice, "give", member=casino.bob, amount="50")
    assert "about to be reset" in said(gift)
    await casino.restart()
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (1000, 0)
    board = await casino.slash(casino.alice, "leaderboard", by="winnings")
    assert text_of(board.response).endswith("Nobody is on this board yet. Be the first: `/bj 100`")


async def test_resetting_one_member_leaves_the_others(casino):
    for who in (casino.alice, casino.bob):
        await casino.slash(who, "daily")
        await casino.play(who, 100)
    await reset(casino, "member", member=casino.alice)
    assert await casino.chips(casino.alice) == (1000, 0)
    assert await casino.chips(casino.bob) == (1100, 100)


async def test_the_ledger_pages_fit_however_long_the_reasons(casino):
    for amount in range(1, 13):
        await casino.admin("grant", member=casino.alice, amount=str(amount), reason="*" * 200)
    page = private_message(await casino.admin("ledger", member=casino.alice))
    first = text_of(page)
    await casino.ada.click(page, label="Older")
    assert (first + text_of(page)).count("** grant") == 12
    assert "starting balance" in text_of(page)


@pytest.mark.parametrize("what", ["ledger", "log"])
async def test_an_export_holds_no_formula(casino, what):
    sly = casino.member("sly", nick='=cmd("Zoë")')
    await casino.admin("grant", member=sly, amount="5", reason="@a;+b")
    _, content, rows = await exported(casino, what=what)
    assert content.startswith(b"\xef\xbb\xbf")
    assert {'\'=cmd("Zoë")', "'@a;'+b", f"user {sly.id}"} <= set(rows[0].values())


async def test_an_export_that_is_too_large_comes_in_parts(casino, monkeypatch):
    monkeypatch.setattr("cogs.admin.log.LARGEST_EXPORT", 600)
    for amount in range(1, 7):
        await casino.admin("grant", member=casino.alice, amount=str(amount), reason="prize")
    note, content, first = await exported(casino)
    assert len(content) <= 600
    assert f"`{first[-1]['entry']}`" in note
    _, _, rest = await exported(casino, before=int(first[-1]["entry"]))
    assert [row["chips"] for row in first + rest] == ["6", "5", "4", "3", "2", "1", "1000"]
