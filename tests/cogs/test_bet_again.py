"""The buttons that repeat a bet show their amount, and are offered only where they work."""

import pytest

from bot.session import reveal
from tests.support.casino import buttons_of, label_of, text_of

WIN, LOSS = "10S 9H 10D 8C", "10S 10H 7D 9C"
TWO_WINS = "10S 10H 9C 10D KH 8C"


def bets_offered(table):
    """The labels of the enabled buttons that bet at once."""
    return [
        each["label"]
        for each in buttons_of(table).values()
        if each["custom_id"].startswith(("first-bet", "seat:again", "seat:halve", "seat:twice"))
        and not each.get("disabled")
    ]


async def played_solo(casino, bet):
    table = await casino.solo(casino.alice, bet)
    await casino.tap(casino.alice, table, "Stand")
    return table


@pytest.mark.parametrize(
    ("cards", "bet", "offered"),
    [
        (WIN, 100, ["Bet again 100", "½", "×2"]),
        (WIN, 5, ["Bet again 5", "×2"]),
        (LOSS, 400, ["Bet again 400", "½"]),
        (LOSS, 940, ["Bet 10", "Bet 50"]),
        (LOSS, 993, ["Bet 5"]),
    ],
)
async def test_an_own_table_offers_only_bets_that_work(casino, stack, cards, bet, offered):
    stack(cards, WIN)
    table = await played_solo(casino, bet)
    assert bets_offered(table) == offered
    await casino.tap(casino.alice, table, offered[0])
    assert (await casino.chips(casino.alice))[1] == int(offered[0].split()[-1])


async def test_doubling_past_the_maximum_is_not_offered(casino, stack):
    stack(WIN)
    await casino.set(max_bet=150)
    assert bets_offered(await played_solo(casino, 100)) == ["Bet again 100", "½"]


async def test_the_label_has_the_side_bets_and_the_hands(casino, stack):
    stack("AS AH 9C KD KH 8C")
    table = await casino.solo(casino.alice)
    await casino.choose(casino.alice, table, hands=2)
    form = await casino.tap(casino.alice, table, "Bet…")
    await casino.alice.submit_modal(form, {"amount": "100", "pairs": "10"})
    assert label_of(table, "Bet again") == "Bet again 2×(100+10)"


async def test_several_hands_fall_back_to_a_bet_that_deals(casino, stack):
    stack("10S 10S 10S AH 7D 7D 7D KC", WIN)
    await casino.set(insurance="no")
    table = await casino.solo(casino.alice)
    await casino.choose(casino.alice, table, hands=3)
    table = await casino.solo(casino.alice, 331)
    assert bets_offered(table) == ["Bet 5"]
    await casino.tap(casino.alice, table, "Bet 5")
    assert await casino.chips(casino.alice) == (2, 5)


async def test_the_buttons_do_not_give_away_a_loss_while_the_dealer_draws(
    casino, stack, monkeypatch
):
    monkeypatch.setattr(reveal, "STEP_SECONDS", 20)
    stack("10S 2H 7D 3C 4D KC")
    table = await played_solo(casino, 1000)
    assert "Dealer draws" in text_of(table)
    assert bets_offered(table) == ["Bet again 1,000", "½", "×2"]
    await casino.wait(60)
    assert "Bet again" not in buttons_of(table)


async def test_a_shared_table_lists_each_players_amount(casino, stack):
    stack(TWO_WINS)
    for who, bet in ((casino.alice, 100), (casino.bob, 30)):
        await casino.play(who, bet)
    await casino.wait(15)
    for who in (casino.alice, casino.bob):
        await casino.click(who, "Stand")
    assert "Bet again: Alice 100 · Bob 30\n" in casino.text()
    await casino.click(casino.alice, "Bet again")
    assert "Bet again: Bob 30\n" in casino.text()


async def test_an_amount_that_everyone_shares_is_given_once(casino, stack):
    stack("AS AH 9C KD KH 10C")
    await casino.deal(casino.alice, casino.bob)
    assert "Bet again: 100 each\n" in casino.text()


@pytest.mark.parametrize("change", [{"min_bet": 200}, {"max_bet": 50}, {"side_bets": "no"}])
async def test_a_bet_that_new_rules_forbid_is_not_offered_again(casino, stack, change):
    stack(WIN)
    await casino.slash(casino.alice, "play")
    form = await casino.click(casino.alice, "Bet…")
    await casino.alice.submit_modal(form, {"amount": "100", "pairs": "10"})
    for label in ("Deal", "Stand"):
        await casino.click(casino.alice, label)
    await casino.set(**change)
    assert all(
        label.split()[1].replace(",", "").isdigit() for label in bets_offered(casino.table())
    )
    assert "Bet again" not in casino.text()
    await casino.click(casino.alice, bets_offered(casino.table())[0])
    assert (await casino.chips(casino.alice))[1] == change.get("min_bet", 10)


@pytest.mark.parametrize("label", ["Bet again", "½", "×2"])
async def test_a_player_who_cannot_repeat_is_asked_for_an_amount(casino, stack, label):
    stack(TWO_WINS)
    for who, bet in ((casino.alice, 500), (casino.bob, 30)):
        await casino.play(who, bet)
    await casino.wait(15)
    for who in (casino.alice, casino.bob):
        await casino.click(who, "Stand")
    await casino.set(min_bet=100)
    assert "Bet again: Alice 500\n" in casino.text()
    assert (await casino.click(casino.bob, label)).modal
    assert (await casino.chips(casino.bob))[1] == 0
