"""What the table says is plain and true, and its first tap is obvious."""

import pytest

from tests.support.casino import buttons_of, private_message, said, text_of

WIN, LOSS, PUSH, BLACKJACK = "10S 9H 10D 8C", "10S 10H 7D 9C", "10S 10H 9D 9C", "AS 9H KD 8C"


async def test_the_result_says_why_with_the_streak_and_the_session_total(casino, stack):
    stack(WIN, PUSH, "10S 6H 7D 10C 9S", LOSS, LOSS)
    alice = casino.alice
    table, shown = await casino.solo(alice, 100), []
    for _ in range(4):
        await casino.tap(alice, table, "Stand")
        shown.append("\n".join(text_of(table).splitlines()[3:5]))
        await casino.wait(1801 if len(shown) == 4 else 100)
        await casino.tap(alice, table, "Bet again")
    assert shown == [
        "✅ **Alice** **+100** · 20 beats 17\n-# balance 1,100",
        "🤝 **Alice** **push** · both have 19\n-# balance 1,100 · +100 this session",
        "✅ **Alice** **+100** · dealer busts\n"
        "-# balance 1,200 · +200 this session · 🔥 2 wins in a row!",
        "🔻 **Alice** **−100** · 17 loses to 19\n-# balance 1,100 · +100 this session",
    ]
    await casino.tap(alice, table, "Stand")
    assert "sitting" not in text_of(table)


async def test_halving_and_doubling_are_one_tap_and_a_second_adds_nothing(casino, stack):
    stack("AS AH 9C KD KH 10C")
    await casino.deal(casino.alice, casino.bob, bet=9)
    for label, bet in (("×2", 18), ("×2", 18), ("½", 5)):
        await casino.click(casino.alice, label)
        assert f"Bets: Alice {bet}\n" in casino.text()


async def test_a_used_table_greets_a_newcomer_like_a_new_one(casino, stack):
    stack(BLACKJACK)
    await casino.deal(casino.alice)
    await casino.wait(61)
    await casino.slash(casino.bob, "play")
    assert "Alice" not in casino.text()
    assert "get **1,000 chips** to start" in casino.text()
    (green,) = [label for label, each in buttons_of(casino.table()).items() if each["style"] == 3]
    await casino.click(casino.bob, green)
    assert "Bets: Bob 10" in casino.text()


async def test_the_help_deals_in_one_tap_and_has_the_rest_behind_buttons(casino, stack):
    stack(WIN)
    help = private_message(await casino.slash(casino.alice, "help"))
    assert "You have **1,000 chips**" in text_of(help)
    await casino.tap(casino.alice, help, "More")
    assert "🔒" in text_of(help)
    for label in ("Start", "Play solo"):
        await casino.tap(casino.alice, help, label)
    assert "**Alice** · bet 10" in text_of(help)


@pytest.mark.parametrize(
    ("cards", "bet", "price", "label"),
    [
        ("10S AH 9D 8C", 100, "It costs **50**.", "Insure"),
        ("10S AH 9D 8C", 994, "It costs your last **6**.", "Insure"),
        ("AS AH KD 8C", 100, "Take even money to win **100** for sure.", "Even money"),
    ],
)
async def test_insurance_shows_its_price(casino, stack, cards, bet, price, label):
    stack(cards)
    table = await casino.solo(casino.alice, bet)
    assert price in text_of(table)
    assert next(iter(buttons_of(table))) == label


async def test_part_insurance_needs_no_command(casino, stack):
    stack("10S AH 9D 8C")
    await casino.deal(casino.alice)
    assert "no hand" in said(await casino.click(casino.bob, "Insure less…"))
    await casino.alice.submit_modal(
        await casino.click(casino.alice, "Insure less…"), {"amount": "12.5"}
    )
    assert "Insured for 12.50" in casino.text()


async def test_the_rescue_is_offered_when_the_daily_is_used(casino, stack):
    stack(LOSS, LOSS)
    alice = casino.alice
    for offer in ("Claim 200", "Claim 50"):
        await casino.tap(alice, await casino.solo(alice, "all"), "Stand")
        await casino.tap(alice, private_message(await casino.slash(alice, "solo", bet="5")), offer)
    assert await casino.chips(alice) == (50, 0)


async def test_advice_fits_the_command(casino):
    await casino.economy(gift_account_days=0)
    await casino.make_broke(casino.alice)
    again = await casino.admin("take", member=casino.alice, amount="all", reason="test")
    assert "`all`" not in said(again)
    gift = await casino.slash(casino.alice, "give", member=casino.bob, amount="5")
    assert "The minimum gift is 1" in said(gift)
    assert "half" not in said(
        await casino.admin("grant", member=casino.bob, amount="x", reason="t")
    )


async def test_the_leaderboard_counts_staked_chips(casino, stack):
    stack(WIN)
    await casino.slash(casino.alice, "daily")
    await casino.admin("grant", member=casino.bob, amount="100", reason="test")
    await casino.solo(casino.alice, 500)
    board = text_of((await casino.slash(casino.bob, "leaderboard")).response)
    assert "🥇 Alice · **1,200**\n🥈 Bob · **1,100**" in board
    assert "Your place: 🥈 Bob" in board


async def test_namesakes_are_told_apart_and_a_blank_name_is_given_one(casino):
    for name in ("Sam", "sam\u200b", "\u3164\u200b"):
        await casino.play(casino.member(name), 5)
    labels = casino.text().split("Bets: ")[1].splitlines()[0].casefold().split(" · ")
    assert [label[:4] for label in labels] == ["sam ", "sam\u200b", "play"]
    assert len({label.replace("\u200b", "") for label in labels}) == 3


async def test_news_of_a_returned_bet_goes_when_it_is_placed_again(casino):
    await casino.play(casino.alice, 100)
    await casino.set(decks=2)
    assert "were refunded" in casino.text()
    await casino.play(casino.alice, 100)
    assert "were refunded" not in casino.text()


async def test_insure_takes_no_more_than_the_price_on_show(casino, stack):
    stack("10S AH 9D 8C")
    table = await casino.solo(casino.alice, 994)
    await casino.slash(casino.alice, "daily")
    await casino.tap(casino.alice, table, "Insure")
    assert "Insured for 6\n" in text_of(table)


@pytest.mark.parametrize(
    ("cards", "taps", "staked"),
    [
        ([BLACKJACK, BLACKJACK, WIN], ["×2"], 0),
        (["8S 6H 8D 10C 3S 9D 7S"], ["Split", "Double"], 300),
    ],
)
async def test_a_second_tap_on_a_button_that_is_still_there_stakes_nothing(
    casino, stack, cards, taps, staked
):
    stack(*cards)
    table = await casino.solo(casino.alice, 100)
    for label in taps:
        await casino.tap(casino.alice, table, label)
    for _ in range(2):
        await casino.env.advance_time(0.6)
        await casino.alice.click(table, label=taps[-1])
    assert (await casino.chips(casino.alice))[1] == staked


async def test_a_bet_that_is_held_by_the_form_can_be_taken_back(casino, stack):
    stack(WIN)
    await casino.deal(casino.alice)
    await casino.tap(
        casino.bob, private_message(await casino.bet_by_form(casino.bob, 50)), "Clear bet"
    )
    assert await casino.chips(casino.bob) == (1000, 0)


async def test_help_links_to_the_hosts_privacy_policy_and_terms_if_they_are_set(casino):
    assert "Privacy policy" not in said(await casino.slash(casino.alice, "help"))
    casino.bot.application.privacy_policy_url = "https://example.org/privacy_(bot)"
    casino.bot.application.terms_of_service_url = "https://example.org/terms"
    assert (
        "[Privacy policy](<https://example.org/privacy_(bot)>) · "
        "[Terms and contact](<https://example.org/terms>)"
    ) in said(await casino.slash(casino.alice, "help"))
