"""What admins and other members can do to a member, and what they cannot undo."""

import pytest

from tests.support.admins import reset
from tests.support.casino import private_message, said, text_of
from tests.support.members import board, erase

HOUR = 3600


@pytest.mark.parametrize("what_is_reset", ["season", "member", None])
async def test_only_they_can_undo_their_erasure(casino, what_is_reset):
    await casino.economy(gift_account_days=0)
    await casino.slash(casino.alice, "daily")
    await erase(casino, casino.alice)
    if what_is_reset:
        await reset(
            casino, what_is_reset, **({"member": casino.alice} if what_is_reset == "member" else {})
        )
    for attempt in (
        casino.slash(casino.bob, "give", member=casino.alice, amount="1"),
        casino.admin("grant", member=casino.alice, amount="1", reason="welcome back"),
        casino.slash(casino.bob, "home start", dealer=casino.alice),
    ):
        assert "isn't playing here" in said(await attempt)
    await casino.slash(casino.alice, "balance")
    assert "Alice" not in str(casino.dump())
    assert str(casino.alice.id) not in str(casino.dump())

    await casino.wait(24 * HOUR)
    await casino.slash(casino.alice, "daily")
    assert "You gave" in said(
        await casino.slash(casino.bob, "give", member=casino.alice, amount="1")
    )


async def test_erasure_improves_no_rank(casino, stack):
    stack("10S 10H 6D 10C", "10S 10H 6D 10C", "10S 10H 6D 10C", "10S 10H 6D 10C")

    async def lose(who, bet):
        await casino.tap(who, await casino.solo(who, bet), "Stand")

    await lose(casino.bob, 100)
    await lose(casino.alice, 1000)
    await erase(casino, casino.alice)
    await casino.slash(casino.alice, "daily")
    await lose(casino.alice, 5)
    for period in ("all time", "this week"):
        assert "🥇 Bob" in (winnings := await board(casino, by="winnings", period=period))
        assert "Alice" not in winnings
    assert "Alice · **195**" in await board(casino)

    await casino.wait_days(7)
    await lose(casino.alice, 5)
    assert "Alice" in await board(casino, period="this week")
    assert "Alice" not in await board(casino, by="winnings")


async def test_a_grant_that_a_new_season_would_wipe_is_refused_and_the_table_is_true(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.economy(starting_chips=5000)
    await casino.deal(casino.alice, bet=900)
    await reset(casino, "season")
    assert "A new season has started" in casino.text()
    for command in ("grant", "take"):
        refused = await casino.admin(command, member=casino.alice, amount="777", reason="prize")
        assert "would undo your change" in said(refused)
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (5000, 0)
    assert "balance 5,000" in casino.text()
    assert "A new season has started" in casino.text()
    assert "Back to the starting balance: **Alice**" in casino.text()


async def test_a_solo_hand_and_a_finished_round_show_the_new_seasons_balance(casino, stack):
    stack("AS 9H KD 7C", "10S 9H 10D 8C")
    await casino.deal(casino.alice)
    table = await casino.solo(casino.bob, 100)
    await reset(casino, "season")
    await casino.tap(casino.bob, table, "Stand")
    for text in (casino.text(), text_of(table)):
        assert "balance 1,000" in text
        assert "A new season has started" in text


@pytest.mark.parametrize("what", ["season", "member"])
async def test_a_reset_ends_the_daily_wait_and_the_gift_cap(casino, what):
    await casino.economy(gift_account_days=0)
    await casino.slash(casino.alice, "daily")
    await casino.slash(casino.bob, "give", member=casino.alice, amount="250")
    await reset(casino, what, **({"member": casino.alice} if what == "member" else {}))
    await casino.slash(casino.alice, "daily")
    await casino.slash(casino.bob, "give", member=casino.alice, amount="250")
    assert await casino.chips(casino.alice) == (1450, 0)


async def test_removing_the_last_allowed_channel_opens_no_other(casino):
    await casino.admin("channels add")
    assert "channels clear" in said(await casino.admin("channels remove"))
    elsewhere = casino.guild.create_text_channel("general")
    assert "isn't played here" in said(await casino.play(casino.alice, 10, elsewhere))


@pytest.mark.parametrize("bar", ["ban", "break"])
async def test_someone_who_may_not_bet_finishes_the_hand_without_insurance(casino, stack, bar):
    stack("10S AH 10D 8C")
    await casino.deal(casino.alice)
    if bar == "ban":
        await casino.admin("ban", member=casino.alice, reason="spam")
    else:
        asked = private_message(await casino.slash(casino.alice, "account break", duration="1d"))
        await casino.alice.click(asked, label="Start my break")
    assert "No insurance" in said(await casino.click(casino.alice, "Insure"))
    assert "No insurance" in said(await casino.slash(casino.alice, "insurance", amount="1"))
    await casino.click(casino.alice, "No insurance")
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (1100, 0)


@pytest.mark.parametrize(("off", "on"), [("ban", "unban"), ("board hide", "board show")])
async def test_the_banned_and_the_hidden_are_off_the_boards(casino, stack, off, on):
    stack("AS 9H KD 7C")
    await casino.solo(casino.alice, 100)
    await casino.slash(casino.bob, "daily")
    await casino.admin("grant", member=casino.alice, amount="1k", reason="prize")
    await casino.admin(off, member=casino.alice, reason="left")
    assert "🥇 Bob" in await board(casino)
    assert "Alice" not in await board(casino) + await board(casino, by="winnings")
    await casino.admin(on, member=casino.alice)
    assert "🥇 Alice" in await board(casino, by="winnings")


async def test_erasure_is_no_way_back_onto_the_boards(casino):
    await casino.admin("board hide", member=casino.alice)
    await erase(casino, casino.alice)
    assert str(casino.alice.id) not in str(casino.dump())
    await casino.slash(casino.alice, "daily")
    assert "Alice" not in await board(casino)


async def test_any_interaction_refreshes_a_name(casino):
    await casino.slash(casino.alice, "daily")
    casino.env.backend.edit_member(casino.guild.id, casino.alice.id, {"nick": "Alicia"})
    await casino.slash(casino.alice, "help")
    assert "Alicia" in await board(casino)


async def test_a_daily_may_come_a_little_early_but_never_more_than_one_a_day(casino):
    async def claimed():
        return "You claimed" in said(await casino.slash(casino.alice, "daily"))

    assert await claimed()
    for _ in range(3):
        await casino.wait(24 * HOUR - 300)
        assert await claimed()
    days, claims = 6, 0
    for _ in range(days * 12):
        await casino.wait(2 * HOUR)
        claims += await claimed()
    assert claims == days


async def test_a_gift_is_told_once_a_day_and_listed_with_the_balance(casino):
    await casino.economy(gift_account_days=0)
    for amount in ("100", "1"):
        await casino.slash(casino.alice, "give", member=casino.bob, amount=amount)
    (news,) = casino.public()
    assert news.content == f"🎁 <@{casino.bob.id}>, **Alice** gave you **100 chips**!"
    assert [member.id for member in news.mentions] == [casino.bob.id]
    balance = said(await casino.slash(casino.bob, "balance"))
    assert balance.index("1 from Alice") < balance.index("100 from Alice")
    assert "Alice" not in said(await casino.slash(casino.carol, "balance", member=casino.bob))


async def test_a_ban_needs_a_reason_and_is_listed_with_it_and_its_date(casino):
    for blank in ("   ", "\u200b"):
        assert "Give a reason" in said(await casino.admin("ban", member=casino.bob, reason=blank))
    await casino.admin("ban", member=casino.bob, reason="spam")
    assert ":D> · spam" in said(await casino.admin("bans"))


async def test_a_ledger_has_a_running_balance_and_the_round_of_a_lost_bet(casino, stack):
    stack("10S 10H 6D 10C")
    await casino.tap(casino.alice, await casino.solo(casino.alice, 100), "Stand")
    for _ in range(10):
        await casino.admin("grant", member=casino.alice, amount="1", reason="prize")
    page = private_message(await casino.admin("ledger", member=casino.alice))
    assert "**+1** grant · balance 910" in text_of(page)
    await casino.ada.click(page, label="Older")
    bet, when = text_of(page).splitlines()[1:3]
    assert (bet, when.partition(" · ")[2]) == ("**−100** bet · balance 900", "round 1-1")


async def test_take_reaches_the_last_hundredth_and_no_stranger(casino, stack):
    stack("AS 9H KD 7C")
    casino.env.backend.remove_member(casino.guild.id, casino.bob.id)
    assert "no balance here" in said(
        await casino.admin("take", member=casino.bob.user, amount="1", reason="fine")
    )
    assert "Bob" not in await board(casino)
    await casino.solo(casino.alice, 7)
    for amount, left in (("1000", 10.5), ("0.25", 10.25), ("all", 0)):
        await casino.admin("take", member=casino.alice, amount=amount, reason="fine")
        assert await casino.chips(casino.alice) == (left, 0)
    assert "10.25 chips · balance 10.25 → 0" in said(await casino.admin("log"))


async def test_take_agrees_with_the_balance_of_a_member_who_has_not_played(casino):
    assert "1,000" in said(await casino.slash(casino.bob, "balance"))
    before = casino.dump()
    too_much = await casino.admin("take", member=casino.bob, amount="1001", reason="fine")
    assert "only has 1,000 chips" in said(too_much)
    assert casino.dump() == before
    await casino.admin("take", member=casino.bob, amount="300", reason="fine")
    assert await casino.chips(casino.bob) == (700, 0)


async def test_take_does_not_bring_back_a_member_who_erased_their_data(casino):
    await casino.admin("grant", member=casino.bob, amount="1", reason="prize")
    await erase(casino, casino.bob)
    taken = await casino.admin("take", member=casino.bob, amount="1", reason="fine")
    assert "no balance here" in said(taken)
