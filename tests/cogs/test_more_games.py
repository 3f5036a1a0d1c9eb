"""Spanish 21, Free Bet, Double Exposure, Charlie and side bets, as players meet them."""

import pytest

from bot.game.variants import PRESETS
from bot.ui.words.charts import strategy_labels
from bot.worker import jobs, pictures
from tests.support.casino import buttons_of, components_of, private_message, said, text_of


async def deal_here(casino, preset):
    """It is solved first, because SimCord would sit out a wait for that in real time."""
    for job in (jobs.house_edge, jobs.chart):
        await casino.bot.worker.run(job, PRESETS[preset])
    await casino.admin("preset", name=preset)


async def coached(casino, who, message, label):
    with casino.patience():
        return said(await casino.tap(who, message, label))


async def test_spanish_21_with_a_forfeit_across_a_restart_and_a_bonus(casino, stack):
    stack("6S KH 5D 9C 2S", "6S 9H 8S 9C 7S", "6S 9H 8H 9C 7S")
    alice = casino.alice
    await deal_here(casino, "spanish")
    await casino.deal(alice)
    await casino.click(alice, "Double")
    await casino.restart()
    assert casino.enabled() == {"Stand", "Forfeit", "Bet…"}
    assert "takes no more cards" in said(await casino.slash(alice, "hit"))
    assert "Best move: Forfeit" in await coached(casino, alice, casino.table(), "Hint")
    await casino.click(alice, "Forfeit")
    assert "13 forfeited" in casino.text()
    assert "**Forfeit** on 13" in await coached(casino, alice, casino.table(), "Review")
    for pays in ("3:1", "3:2"):
        await casino.click(alice, "Bet again")
        await casino.click(alice, "Hit")
        assert f"6-7-8 pays {pays}" in casino.text()
    assert await casino.chips(alice) == (1350, 0)


async def test_a_spanish_blackjack_is_no_even_money(casino, stack):
    stack("AS AH KD KC")
    await deal_here(casino, "spanish")
    table = await casino.solo(casino.alice, 100)
    assert "Even money" not in text_of(table) + str(buttons_of(table))
    await casino.tap(casino.alice, table, "Insure")
    assert await casino.chips(casino.alice) == (1250, 0)


async def test_free_bet_for_a_player_who_is_all_in(casino, stack):
    stack("8S 6H 8D 10C 3S 9S 9D 6D")
    alice = casino.alice
    await deal_here(casino, "free-bet")
    table = await casino.solo(alice, "all")
    assert "Best move: Free Split" in await coached(casino, alice, table, "Hint")
    await casino.tap(alice, table, "Free Split")
    await casino.tap(alice, table, "Free Double")
    assert "bet 1,000 + 1,000 free" in text_of(table)
    await casino.tap(alice, table, "Stand")
    assert "dealer's 22 is a push" in text_of(table)
    assert await casino.chips(alice) == (1000, 0)


async def test_shared_buttons_keep_their_labels_and_each_hand_says_what_is_free(casino, stack):
    stack("6S 10H 9C 5D 6H 9D")
    await deal_here(casino, "free-bet")
    await casino.set(turns="together")
    await casino.deal(casino.alice, casino.bob)
    assert "Double" in casino.enabled()
    assert casino.text().count("Free Double") == 1


async def test_double_exposure_lets_a_beaten_19_hit_without_asking(casino, stack):
    stack("10S 10H 9D 10C 2S")
    await deal_here(casino, "double-exposure")
    table = await casino.solo(casino.alice, 100)
    assert "`10♥` `10♣` **20**" in text_of(table)
    assert "can't win as it is" in await coached(casino, casino.alice, table, "Hint")
    await casino.tap(casino.alice, table, "Stand")
    assert "Stand on 19?" in text_of(table)
    await casino.tap(casino.alice, table, "Go back")
    await casino.tap(casino.alice, table, "Hit")
    assert await casino.chips(casino.alice) == (1100, 0)


async def test_a_charlie(casino, stack):
    stack("2S 10H 3D 10C 2H 4S 3C")
    await casino.set(charlie="5 cards")
    table = await casino.solo(casino.alice, 100)
    for _ in range(3):
        await casino.tap(casino.alice, table, "Hit")
    assert "Charlie!" in text_of(table)
    assert await casino.chips(casino.alice) == (1100, 0)


@pytest.mark.parametrize(
    ("preset", "sheets"), [("spanish", 1), ("free-bet", 2), ("double-exposure", 3)]
)
async def test_each_sheet_of_a_chart_is_drawn_and_read_out(casino, preset, sheets):
    await deal_here(casino, preset)
    rules = PRESETS[preset]
    await casino.bot.worker.run(pictures.strategy_pictures, rules, strategy_labels(rules))
    message = private_message(await casino.slash(casino.alice, "strategy"))
    assert (
        len(message.attachments) == sum(c["type"] == 12 for c in components_of(message)) == sheets
    )
    for _ in range(sheets):
        message = private_message(
            await casino.tap(casino.alice, message, next(iter(buttons_of(message))))
        )
        assert "### Hard" in text_of(message)
    assert not buttons_of(message)


async def test_side_bets_by_form_show_at_the_deal_repeat_and_count_apart(casino, stack):
    stack("9H 10S 9D 10C", "8H 9H 7H 9C")
    alice = casino.alice
    await casino.slash(alice, "play")
    form = await casino.click(alice, "Bet…")
    assert "house edge 6.11%" in str(form.modal)
    assert "house edge 4.62%" in str(form.modal)
    await alice.submit_modal(form, {"amount": "100", "pairs": " 10 ", "three_card": "5"})
    assert "Alice 100+15" in casino.text()
    await casino.click(alice, "Deal")
    await casino.restart()
    assert "Pairs won: same colour, **+120**\n-# 21+3 lost, −5" in casino.text()
    assert await casino.chips(alice) == (885, 115)
    await casino.click(alice, "Stand")
    assert "18 loses to 20 · side bets +115" in casino.text()
    await casino.click(alice, "Bet again")
    await casino.click(alice, "Stand")
    assert "straight flush, **+200**" in await coached(casino, alice, casino.table(), "Review")
    assert await casino.chips(alice) == (1105, 0)
    with casino.patience():
        stats = said(await casino.slash(alice, "stats"))
    assert "**+105** in 2 rounds" in stats
    assert "**+305** on 4 side bets · with average luck −2 · luck **+307**" in stats
    assert "over 2 moves" in stats
    expected, luck = (
        float(stats.split(label)[1].split()[0].strip("*").replace("−", "-"))
        for label in ("With average luck: ", "Luck: ")
    )
    assert expected + luck == -200


async def test_side_bets_show_their_edge_and_follow_a_player_to_solo(casino, stack):
    alice, bob = casino.alice, casino.bob
    await casino.set(seats=2, decks=8)
    await casino.play(casino.carol, 5)
    late, form = await casino.click(bob, "Bet…"), await casino.click(alice, "Bet…")
    assert "house edge 4.10%" in str(form.modal)
    assert "house edge 3.70%" in str(form.modal)
    await alice.submit_modal(form, {"amount": "50", "pairs": "1", "three_card": "max"})
    assert await casino.chips(alice) == (899, 101)
    stack("2H 10S 9D 9C")
    full = private_message(await bob.submit_modal(late, {"amount": "20", "three_card": "3"}))
    await casino.tap(bob, full, "Play solo")
    assert await casino.chips(bob) == (977, 23)


@pytest.mark.parametrize("preset", ["classic", "downtown", "spanish", "free-bet"])
async def test_help_and_forms_offer_side_bets_only_where_they_are_taken(casino, preset):
    await deal_here(casino, preset)
    offered = preset in ("classic", "free-bet")
    guide = private_message(await casino.slash(casino.alice, "help"))
    await casino.tap(casino.alice, guide, "The game")
    assert ("Side bets" in buttons_of(guide)) == offered
    await casino.slash(casino.alice, "play")
    assert ("pairs" in str((await casino.click(casino.alice, "Bet…")).modal)) == offered
