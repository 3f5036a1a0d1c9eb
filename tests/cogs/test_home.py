import json

import pytest

from tests.support.casino import private_message, said, text_of
from tests.support.members import erase

WIN_AND_LOSE = "10S 10H 9C 10D 7H 10C"  # The first seat has 20, the second 17, the dealer 19.


async def start(casino, *guests, **options):
    """Alice hosts and deals first."""
    await casino.slash(casino.alice, "home start", dealer=casino.alice, **options)
    for guest in guests:
        await casino.click(guest, "Join")
    await casino.click(casino.alice, "Start")


async def play_round(casino, *players, bet=100):
    for who in players:
        await casino.play(who, bet)
    for who in players:
        await casino.slash(who, "stand")


async def test_a_game_from_lobby_to_standings_with_a_restart(casino, stack):
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    stack(WIN_AND_LOSE, "10S AH 9C 10D KH 10C", WIN_AND_LOSE)
    await casino.slash(alice, "home start", stack="2k", rounds=3, dealer=alice)
    assert "need two players" in said(await casino.slash(alice, "home begin"))
    await casino.click(bob, "Join")
    assert "**2,000 chips** for this game" in said(await casino.slash(carol, "home join"))
    assert "Only the host" in said(await casino.click(bob, "Start"))
    await casino.click(alice, "Start")
    assert "each bet up to **250**" in casino.text()
    assert "only cover bets up to 250" in said(await casino.play(bob, 251))
    assert "You're the dealer" in said(await casino.play(alice, 5))

    await casino.play(carol, 50)
    await casino.play(bob, 100)
    await casino.click(bob, "Stand")
    await casino.restart()
    await casino.click(carol, "Stand")
    assert "🃏 Alice **1,950** · Bob **2,100** · Carol **1,950**" in casino.text()

    for who, label in [(bob, "Bet again"), (carol, "Bet again"), (bob, "Stand")]:
        await casino.click(who, label)
    assert "**Carol** was dealt 21 and becomes the dealer" in casino.text()
    await play_round(casino, alice, bob)
    standings = "🥇 **Bob** 2,100 (+100)\n🥈 **Carol** 2,025 (+25)\n🥉 **Alice** 1,875 (−125)"
    assert standings in casino.text()
    assert [await casino.chips(who) for who in (alice, bob, carol)] == [(1000, 0)] * 3
    assert "**server balance**" in said(await casino.play(bob, 10))
    assert await casino.chips(bob) == (990, 10)
    assert standings in casino.text()
    await casino.click(bob, "Deal")
    assert "Standings" not in casino.text()
    assert [standings in text_of(each) for each in casino.public()].count(True) == 1


@pytest.mark.parametrize(
    ("cards", "dealer"),
    [("AS AH 9C KS KH 10C", "Bob"), ("AS AH KC KS KH AC", "Alice")],
    ids=["the first on the left", "not against the dealer's"],
)
async def test_two_blackjacks_at_once(casino, stack, cards, dealer):
    stack(cards)
    await start(casino, casino.bob, casino.carol)
    await play_round(casino, casino.carol, casino.bob)
    assert f"· 🃏 {dealer} **" in casino.text().replace("\n", " · ")


async def test_the_deal_passes_left_when_the_term_is_up(casino, stack):
    stack(WIN_AND_LOSE, WIN_AND_LOSE)
    await start(casino, casino.bob, casino.carol, term=2)
    await play_round(casino, casino.bob, casino.carol)
    assert "time for a new dealer" not in casino.text()
    await play_round(casino, casino.bob, casino.carol)
    assert "time for a new dealer: **Bob**" in casino.text()


async def test_a_dealing_host_who_leaves_pays_up_and_hands_on(casino, stack):
    stack(WIN_AND_LOSE)
    await start(casino, casino.bob, casino.carol)
    await casino.play(casino.bob, 100)
    await casino.play(casino.carol, 5)
    await casino.slash(casino.alice, "leave")
    await casino.wait(60)
    assert "The dealer left, so **Bob** deals" in casino.text()
    assert "Alice **905** (left)" in casino.text()
    assert "**905 chips**" in said(await casino.slash(casino.alice, "home join"))
    assert "is over" in said(await casino.slash(casino.bob, "home end"))


# A lone bettor splits fives and doubles both hands, and the dealer busts.
WINS_FOUR_BETS = "5S 6C 5H 10C 6S 10S 6H 10H 10D"


async def test_the_game_ends_when_the_only_opponent_is_broke(casino, stack):
    stack(WINS_FOUR_BETS)
    await start(casino, casino.bob, stack="210")
    await casino.play(casino.bob, "max")
    for label in ("Split", "Double", "Double"):
        await casino.click(casino.bob, label)
    assert "**Bob** 418 (+208)" in casino.text()
    assert "weren't enough players" in casino.text()


async def test_a_nearly_broke_dealer_passes_and_a_broke_player_is_not_waited_for(casino, stack):
    stack(WINS_FOUR_BETS, "10S 9C 10D 10C")
    await start(casino, casino.bob, casino.carol, stack="200")
    await casino.click(casino.carol, "Leave")
    await casino.play(casino.bob, 50)
    await casino.click(casino.carol, "Join")
    for label in ("Split", "Double", "Double"):
        await casino.click(casino.bob, label)
    assert "can't pay the bets, so **Bob** deals" in casino.text()
    assert "out of this game" in said(await casino.play(casino.alice, 5))
    await casino.play(casino.carol, 100)
    assert "Stand" in casino.enabled()


async def test_a_latecomer_waits_until_no_bets_are_down(casino, stack):
    stack("10S 9C 10D 10C")
    await start(casino, casino.bob)
    await casino.play(casino.bob, "max")
    assert "Tap **Join**" in said(await casino.play(casino.carol, 5))
    await casino.click(casino.carol, "Join")
    assert "Place your bet when this round ends" in said(await casino.play(casino.carol, 5))
    await casino.slash(casino.alice, "home end")
    await casino.click(casino.bob, "Stand")
    assert "🥇 **Bob** 1,250 (+250)\n🥈 **Carol** 1,000" in casino.text()


@pytest.mark.parametrize("begun", [False, True])
async def test_five_idle_minutes_free_the_channel(casino, begun):
    await (start(casino, casino.bob) if begun else casino.slash(casino.alice, "home start"))
    await casino.wait(115)
    assert "People are playing here" in said(await casino.slash(casino.carol, "home start"))
    await casino.wait(180)
    await casino.set(decks=2)
    assert "Nobody played" not in casino.text()
    await casino.wait(5)
    assert "Nobody played for 5 minutes" in casino.text()
    assert not (await casino.slash(casino.carol, "home start")).ephemeral


async def test_a_game_needs_a_free_channel_and_the_admins_leave(casino):
    await casino.play(casino.bob, 5)
    assert "People are playing here" in said(await casino.slash(casino.alice, "home start"))
    await casino.economy(home_games="off")
    assert "switched off" in said(await casino.slash(casino.alice, "home start", casino.thread()))


async def test_bans_and_erasure_reach_a_home_game(casino):
    await start(casino, casino.bob, casino.carol, casino.ada)
    await casino.play(casino.bob, 100)
    await casino.admin("ban", member=casino.carol, reason="test")
    assert "banned" in said(await casino.click(casino.carol, "Join"))
    question = private_message(await casino.slash(casino.alice, "account forget"))
    await casino.alice.click(question, label="Erase here")
    assert "Alice **1,000** (left) · 🃏 Bob **1,000**" in casino.text()
    assert "about to be reset or erased" in said(await casino.click(casino.alice, "Join"))
    await casino.admin("close")
    assert "An admin ended the game" in casino.text()
    assert "Alice" not in str(casino.dump())


async def test_taking_back_a_bet_does_not_quit_the_game(casino):
    await start(casino, casino.bob, casino.carol)
    await casino.play(casino.bob, 100)
    assert "Leave again" in said(await casino.slash(casino.bob, "leave"))
    assert "(left)" not in casino.text()
    await casino.slash(casino.bob, "leave")
    assert "Bob **1,000** (left)" in casino.text()


async def test_a_pause_costs_nobody_their_seat(casino):
    await start(casino, casino.bob, casino.carol)
    await casino.wait(120)
    await casino.bet_by_form(casino.bob, 100)
    assert "Waiting for **Carol**" in casino.text()


async def test_a_lone_bettor_is_pinged_for_the_dealers_sake(casino, stack):
    stack("10S 9C 10D 10C")
    await start(casino, casino.bob)
    await casino.play(casino.bob, 100)
    await casino.wait(15)
    assert len(casino.pings()) == 1
    assert "You're the dealer" in said(await casino.slash(casino.alice, "hit"))


async def test_help_rules_and_balance_know_of_the_game(casino):
    await start(casino, casino.bob, stack="500")
    with casino.patience():
        for name in ("help", "rules", "balance"):
            assert "home game" in said(await casino.slash(casino.bob, name))


@pytest.mark.parametrize("how", ["play", "Join"])
async def test_a_friend_who_missed_a_window_is_waited_for_once_they_try(casino, stack, how):
    stack("10S 9C 10D 10C", "10S 9C 10D 10C")
    await start(casino, casino.bob, casino.carol)
    await casino.play(casino.bob, 100)
    await casino.wait(16)
    tried = casino.play(casino.carol, 100) if how == "play" else casino.click(casino.carol, how)
    assert "You're in for the next round" in said(await tried)
    await casino.click(casino.bob, "Stand")
    await casino.click(casino.bob, "Bet again")
    assert "Stand" not in casino.enabled()
    await casino.play(casino.carol, 100)
    assert "**Carol**" in casino.text().partition("Home game")[0]
    assert "Bets:" not in casino.text()


async def test_the_dealer_has_a_seed_a_result_a_history_and_a_proof(casino, stack):
    await start(casino, casino.bob)
    for who, seed in ((casino.alice, "dealers"), (casino.bob, "bobs")):
        await casino.slash(who, "fair seed", seed=seed)
    stack("10S 9C 10D 10C")
    await play_round(casino, casino.bob)
    assert "Alice (dealer): **−100**" in casino.text()
    assert "**−100 as the dealer (home game)**" in said(await casino.slash(casino.alice, "history"))
    assert "Alice (dealer): **−100**" in said(
        await casino.slash(casino.alice, "history", round="1-1")
    )
    verdict = private_message(await casino.slash(casino.alice, "fair verify"))
    assert "checks out" in text_of(verdict)
    assert json.loads(await verdict.attachments[0].read())["proof"]["seeds"] == ["bobs", "dealers"]


async def test_a_lobby_opens_straight_after_an_ordinary_round(casino, stack):
    stack("AS 9H KD 7C")
    await casino.deal(casino.bob)
    await casino.slash(casino.alice, "home start")
    assert "Join" in casino.enabled()


async def test_a_blackjack_that_cannot_cover_the_bets_is_told_why_it_does_not_deal(casino, stack):
    stack(*["10S 10C 9D 10H"] * 3, "AS 9C KD 10C")
    await start(casino, casino.bob, stack="200")
    for bet in (50, 62, 78, 5):
        await play_round(casino, casino.bob, bet=bet)
    assert "needs more chips to be the dealer" in casino.text()


async def test_the_host_picks_the_game_and_can_make_a_term_hold(casino, stack):
    assert "420" in said(
        await casino.slash(casino.alice, "home start", preset="pontoon", stack="400")
    )
    stack("AS 9C KD 10C")
    await start(casino, casino.bob, preset="Pontoon", term=2, blackjack_deals=False)
    assert "each bet up to **83**" in casino.text()
    await casino.play(casino.bob, 80)
    assert "🃏 Alice **840** · Bob **1,160**" in casino.text()


async def test_an_erasure_takes_a_name_out_of_the_standings_that_stay(casino, stack):
    stack("10S 9C 10D 10C")
    await start(casino, casino.bob, rounds=1)
    await play_round(casino, casino.bob)
    await erase(casino, casino.alice)
    (post,) = (text_of(each) for each in casino.public() if "Home game results" in text_of(each))
    assert "🥇 **Bob** 1,100 (+100)\n🥈 **A former player** 900" in post
    assert str(casino.alice.id) not in str(casino.dump())


async def test_the_lobby_gives_the_rules_once_and_knows_when_the_dealer_has_joined(casino):
    await casino.slash(casino.alice, "home start", dealer=casino.bob)
    assert "**Bob** deals first, if they join." in casino.text()
    await casino.click(casino.bob, "Join")
    assert "**Bob** deals first." in casino.text()
    assert casino.text().count("Blackjack pays 3:2") == 1
