"""Several hands at a player's own table, from the bet to the statistics, through the real bot."""

import asyncio
import json
import re
import subprocess
import sys

import pytest

from bot.cli import main
from bot.features.coaching import service as coaching
from bot.game.people import Person
from bot.store.displays import Place
from tests.support.casino import buttons_of, components_of, private_message, said, text_of
from tests.support.members import ask, board, forget, traces
from tests.support.several_hands import choose_hands

GAMES = ("channel", "spanish", "free-bet", "double-exposure", "pontoon")
# The deal goes round the hands and the dealer twice. The hands are 20, 12 and 17.
AGAINST_19 = "KS 10S 9S 9H QS 2S 8S 10H"
AGAINST_SOFT_17 = "KS 10S 9S AH QS 2S 8S 6H"


async def three_hands(casino, bet=100):
    await choose_hands(casino, casino.alice, 3)
    return await casino.solo(casino.alice, bet)


async def play(casino, table, *labels):
    for label in labels:
        with casino.patience(12):
            result = await casino.tap(casino.alice, table, label)
    return result


async def tap_the_green_button(casino, table):
    (label,) = (label for label, each in buttons_of(table).items() if each["style"] == 3)
    await play(casino, table, label)


async def statistics(casino):
    await ask(casino, "stats")
    stats, ungraded = await casino.bot.engine.read(
        coaching.stats_of, casino.guild.id, casino.alice.id
    )
    assert not ungraded
    return stats


def pointed_at(table):
    (line,) = (line for line in text_of(table).splitlines() if "👉" in line)
    return line


async def test_the_table_points_at_each_hand_in_turn_and_adds_up_the_result(casino, stack):
    stack("KS 8S 9S 9H QS 8D 8C 10H 3S 10D KD")
    table = await three_hands(casino)
    assert await casino.chips(casino.alice) == (700, 300)
    assert "**20**" in pointed_at(table)
    await play(casino, table, "Stand")
    assert "**16**" in pointed_at(table)
    assert "playing **hand 2** of 3" in text_of(table)
    await play(casino, table, "Split", "Double")
    assert "2b" in pointed_at(table)
    await play(casino, table, "Stand", "Stand")
    text = text_of(table)
    assert "👉" not in text
    assert "**+100** in total" in text
    assert "100 chips!" in text
    assert text.count("1,100") == 1
    assert await casino.chips(casino.alice) == (1100, 0)


async def test_a_blackjack_is_not_cheered_if_the_round_is_lost(casino, stack):
    stack("AS 10S 9S 9H KS 8S 8D 10H")
    table = await three_hands(casino)
    await play(casino, table, "Stand", "Stand")
    assert "**−50** in total" in text_of(table)
    assert "### 🎉 Blackjack" not in text_of(table)


async def test_a_hint_a_costly_move_and_a_mistake_are_about_the_hand_being_played(casino, stack):
    stack("10S KS 9S 9H 2S QS 8S 10H 7D 5D")
    table = await three_hands(casino)
    place, alice = Place(casino.guild.id, casino.channel.id), Person(casino.alice.id, "Alice")
    await casino.bot.engine.write(coaching.tell_of_mistakes, place, alice, True)
    assert "Best move: Hit" in said(await play(casino, table, "Hint"))
    await play(casino, table, "Hit", "Stand")
    assert "Best move: Stand" in said(await play(casino, table, "Hint"))
    await play(casino, table, "Hit")
    assert "20" in text_of(table)
    await play(casino, table, "Go back")
    assert not (await play(casino, table, "Stand")).followups
    assert "hard 17" in said(await play(casino, table, "Surrender"))


async def test_the_review_and_the_statistics_grade_every_hand_as_one_round(casino, stack):
    stack(AGAINST_SOFT_17)
    table = await three_hands(casino)
    assert "**150** for all your hands" in text_of(table)
    await play(casino, table, "Insure")
    assert await casino.chips(casino.alice) == (550, 450)
    await play(casino, table, "Stand", "Stand", "Stand")
    review = text_of(await ask(casino, "history", round="1-1"))
    story = review.split("### ")[2].splitlines()[1:]
    assert [line for line in story if not line.startswith("-#")] == [
        "Alice: **Insure** for 150",
        "Hand 1: **Stand** on 20",
        "Hand 2: **Stand** on 12",
        "Hand 3: **Stand** on 17",
    ]
    assert re.findall("[✅❌]", "".join(story)) == ["❌", "✅", "❌", "✅"]
    assert text_of(await ask(casino, "history")).count("−150 on 3×100") == 1
    stats = await statistics(casino)
    assert (stats.rounds, stats.wins, stats.net, stats.streak) == (1, 0, -150_00, -1)
    assert (stats.decisions, stats.best_moves) == (4, 2)
    assert "−150" in await board(casino, by="winnings")


async def test_insurance_is_priced_for_all_hands_by_the_hint_and_the_review(casino, stack):
    stack(AGAINST_SOFT_17)
    table = await three_hands(casino, 300)
    assert "your last **100**" in text_of(table)
    await casino.admin("grant", member=casino.alice, amount="350", reason="test")
    # Without the king, the queen and the ace, 94 of 309 cards are tens, so 450 loses 39.32.
    assert "−39" in said(await play(casino, table, "Hint"))
    await casino.slash(casino.alice, "insurance")
    await casino.wait(3601)
    review = text_of(await ask(casino, "history", round="1-1"))
    assert "**Insure** for 450" in review
    assert re.search("1 mistake.* 39 chips", review)


async def test_luck_counts_every_hand_and_every_side_bet(casino, stack):
    stack("AS 9H KS 10H", "AS AD AC 9H KS KD KC 10H")
    bets = {"amount": "100", "pairs": "10"}
    await casino.alice.submit_modal(
        await play(casino, await casino.solo(casino.alice), "Bet…"), bets
    )
    one = await statistics(casino)
    await casino.alice.submit_modal(
        await play(casino, await three_hands(casino, None), "Bet…"), bets
    )
    four = await statistics(casino)
    assert (four.rounds, four.naturals, four.side.bets, four.side.net) == (2, 4, 4, -40_00)
    assert (four.net, four.biggest_win) == (560_00, 420_00)
    assert round(four.expected / one.expected, 6) == 4


async def test_typed_moves_go_to_each_hand_in_turn_across_a_restart(casino, stack):
    stack(f"{AGAINST_19} 9D")
    await three_hands(casino)
    await casino.slash(casino.alice, "stand")
    await casino.restart()
    assert "playing **hand 3** of 3" in said(await casino.slash(casino.alice, "hit"))
    assert "**+100** in total" in said(await casino.slash(casino.alice, "stand"))


async def test_a_banned_player_finishes_every_hand(casino, stack):
    stack(AGAINST_19)
    table = await three_hands(casino)
    await casino.admin("ban", member=casino.alice, reason="test")
    await play(casino, table, "Stand", "Stand", "Stand")
    assert await casino.chips(casino.alice) == (900, 0)


async def test_a_reset_waits_for_every_hand(casino, stack):
    stack(AGAINST_19)
    table = await three_hands(casino)
    form = await casino.admin("reset member", member=casino.alice)
    await casino.ada.submit_modal(form, {"reason": "test"})
    await play(casino, table, "Stand", "Stand")
    assert await casino.chips(casino.alice) == (700, 300)
    await play(casino, table, "Stand")
    assert await casino.chips(casino.alice) == (1000, 0)


async def test_abandoned_hands_are_reported_together(casino, stack):
    stack(AGAINST_19, AGAINST_19)
    await play(casino, await three_hands(casino), "Stand")
    await casino.wait(3601)
    assert await casino.chips(casino.alice) == (900, 0)
    assert "**−100**" in text_of(await casino.solo(casino.alice, 5))


async def test_a_bet_too_large_for_three_hands_says_what_would_work(casino, stack):
    stack(AGAINST_19)
    await choose_hands(casino, casino.alice, 3)
    refusal = said(await casino.slash(casino.alice, "solo", bet="500"))
    assert "3 hands" in refusal
    assert "**333** or less on each" in refusal
    await casino.solo(casino.alice, 333)
    assert await casino.chips(casino.alice) == (1, 999)


async def test_a_player_down_to_one_minimum_bet_is_dealt_one_hand_and_told_why(casino, stack):
    stack("10S 10D 10C 9H 8S 8D 8C 10H", "10S 9H 10D 10H")
    table = await three_hands(casino, 331)
    await play(casino, table, "Stand", "Stand", "Stand")
    await tap_the_green_button(casino, table)
    assert "Your balance covers no more" in text_of(table)
    assert await casino.chips(casino.alice) == (2, 5)


async def test_narrow_limits_deal_fewer_hands_and_say_so(casino, stack):
    stack("10S 10D 9H 8S 8D 10H")
    await casino.set(min_bet=100, max_bet=250)
    table = await three_hands(casino)
    assert "maximum bet allows no more" in text_of(table)
    assert await casino.chips(casino.alice) == (800, 200)


async def test_the_record_passes_every_check_before_and_after_erasure(
    casino, tmp_path, capsys, monkeypatch
):
    await casino.slash(casino.alice, "fair seed", seed="lucky")
    await three_hands(casino)
    await casino.wait(3601)
    proof = private_message(await casino.slash(casino.alice, "fair verify"))
    for each in proof.attachments:
        (tmp_path / each.filename).write_bytes(await each.read())
    (file,) = tmp_path.glob("round-*.jsonl")
    record = json.loads(file.read_text())
    assert record["players"] == [str(casino.alice.id)] * 3
    assert record["proof"]["seeds"] == ["lucky"]
    assert sum(record["net"]) == (await casino.chips(casino.alice))[0] - 1000
    await asyncio.to_thread(subprocess.check_call, [sys.executable, tmp_path / "check.py", file])
    assert not main(["verify", str(file)])
    capsys.readouterr()
    assert not main(["replay", str(file)])
    assert json.loads(capsys.readouterr().out)["net"] == record["net"]

    await forget(casino, casino.alice)
    assert traces(casino, casino.alice) == set()
    monkeypatch.setenv("BLACKJACK_DB", str(casino.path))
    main(["export", "rounds"])
    file.write_text(capsys.readouterr().out)
    assert json.loads(file.read_text()) == record | {"players": [None] * 3}
    assert not main(["verify", str(file)])


async def test_a_shared_round_shows_every_hand_and_the_total(casino, stack):
    stack(AGAINST_19)
    table = await three_hands(casino)
    await play(casino, table, "Stand", "Stand", "Stand", "Share")
    shared = casino.public()[-1]
    (picture,) = (item for part in components_of(shared) for item in part.get("items", ()))
    assert all(f"Hand {number}:" in picture["description"] for number in (1, 2, 3))
    assert "**Alice** · **−100** in total" in text_of(shared)


@pytest.mark.parametrize("game", GAMES)
async def test_a_player_who_loses_everything_on_three_hands_comes_back_by_buttons(
    casino, stack, game
):
    stack("KS KD KC AH 7S 7D 7C KH", "KS KD KC QH 7S 7D 7C 9H")
    table = await casino.bj(casino.alice)
    await casino.choose(casino.alice, table, game=game, hands=3)
    await casino.alice.submit_modal(await play(casino, table, "Bet…"), {"amount": "all"})
    if "No insurance" in buttons_of(table):
        await play(casino, table, "No insurance")
    assert await casino.chips(casino.alice) == (1, 0)
    await tap_the_green_button(casino, table)
    await tap_the_green_button(casino, table)
    assert "playing **hand 1** of 3" in text_of(table)


async def test_an_offer_of_one_bet_does_not_place_it_on_several_hands(casino):
    alice = casino.alice
    await choose_hands(casino, alice, 3)
    await casino.set(seats=1)
    await casino.play(casino.bob, 100)
    offer = private_message(await casino.slash(alice, "play", bet="300"))
    await casino.tap(alice, offer, "Play solo")
    assert await casino.chips(alice) == (1000, 0)
    assert "on each of 3 hands" in text_of(offer)
