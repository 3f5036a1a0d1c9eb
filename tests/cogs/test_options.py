"""The Options of a member's own table, and the rules that the table then deals."""

import asyncio
import json

import pytest

from bot.game.records.proof import write_record
from bot.game.rules import Rules
from bot.game.table.modes.solo import games_offered, solo_rules
from bot.game.variants import PRESETS
from bot.store import history
from bot.store.schema import snapshot_of
from bot.worker import jobs
from tests.support.casino import buttons_of, components_of, control, private_message, said, text_of

BLACKJACK = "AS 9H KD 8C"
GAMES = ["pontoon", "spanish", "free-bet", "double-exposure"]


def choices(panel, name):
    (menu,) = (c for c in components_of(panel) if c.get("custom_id", "").startswith(name))
    return menu["options"]


async def open_options(casino, table):
    with casino.patience(12):
        return private_message(await casino.tap(casino.alice, table, "Options"))


def recorded_rules(casino):
    with snapshot_of(casino.path) as db:
        rounds = list(history.everything(db, None))
    records = (write_record(past.id, past.archive, [1], past.series) for past in rounds)
    return [json.loads(record)["rules"] for record in records]


def test_a_picked_game_has_its_presets_rules_and_the_channels_limits():
    limits = {"max_bet": 50, "side_bets": False, "hints": "off"}
    channel = Rules(decks=1, blackjack_pays="6:5", seats=2, **limits)
    assert solo_rules(channel, "blackjack") == Rules(penetration=0, **limits)
    assert solo_rules(channel, "free-bet") == Rules(
        variant="free-bet", hit_soft_17=True, resplit_aces=True, penetration=0, **limits
    )
    assert solo_rules(channel) == Rules(decks=1, blackjack_pays="6:5", penetration=0, **limits)


def test_no_game_is_offered_twice():
    assert list(games_offered(Rules())) == [None, *GAMES]
    assert list(games_offered(Rules(decks=2))) == [None, "blackjack", *GAMES]
    assert list(games_offered(PRESETS["pontoon"])) == [None, "blackjack", *GAMES[1:]]
    assert list(games_offered(Rules(solo_games=False))) == [None]


async def test_each_game_shows_a_line_and_its_exact_edge(casino):
    await casino.set(blackjack_pays="2:1")
    panel = await open_options(casino, await casino.bj(casino.alice))
    own, *others = choices(panel, "options-game")
    assert "player edge" in own["label"]
    assert "2:1" in own["description"]
    for choice, preset in zip(others, ["classic", *GAMES], strict=True):
        edge = await casino.bot.house_edges.of(PRESETS[preset])
        assert choice["label"].endswith(f"house edge {edge:.2%}")
        assert choice["description"]


async def test_no_tap_waits_for_the_solver_and_a_late_edge_leaves_the_table_alone(
    casino, monkeypatch
):
    async def slow_edge(job, rules, **options):
        assert job is jobs.house_edge
        await asyncio.sleep(500)
        return 0.01

    monkeypatch.setattr(casino.bot.worker, "run", slow_edge)
    alice, bob = casino.alice, casino.bob
    closed, still_open = await casino.solo(alice), await casino.solo(bob)
    await casino.tap(alice, closed, "Options")
    await casino.tap(bob, still_open, "Options")
    await bob.select(still_open, ["3"], custom_id="options-hands")
    assert [each["label"] for each in choices(closed, "options-game")][1] == "Pontoon"
    await casino.tap(alice, closed, "Done")
    await casino.wait(600)
    assert "Bet 10" in buttons_of(closed)
    assert "house edge 1.00%" in text_of(still_open)
    assert choices(still_open, "options-hands")[2]["default"]


@pytest.mark.parametrize("game", GAMES)
async def test_a_picked_game_is_remembered_dealt_from_a_fresh_shoe_and_verified(casino, game):
    alice = casino.alice
    table = await casino.bj(alice)
    await casino.choose(alice, table, game=game)
    assert "Blackjack" not in text_of(table).split("\n")[1]
    assert "New rules" not in text_of(table)
    assert len(casino.channel.history(viewer=alice)) == 1
    await casino.restart()
    for _ in range(2):
        await casino.bj(alice, 10)
        await casino.wait(3601)
        assert "✅" in said(await casino.slash(alice, "fair verify"))
    rules = recorded_rules(casino)
    assert [(each["variant"], each["penetration"]) for each in rules] == [(game, 0)] * 2


async def test_where_there_is_no_choice_the_channels_game_is_dealt(casino, stack):
    stack(BLACKJACK)
    alice = casino.alice
    table = await casino.bj(alice)
    await casino.choose(alice, table, game="pontoon")
    panel = await open_options(casino, table)
    await casino.set(solo_games="no")
    refused = await alice.select(panel, ["spanish"], custom_id=control(panel, "options-game"))
    assert "isn't offered" in said(refused)
    assert "didn't place that bet" in said(await casino.tap(alice, table, "Bet 10"))
    assert await casino.chips(alice) == (1000, 0)  # It was not bet on a game that she had not seen.
    await casino.tap(alice, table, "Bet 10")
    assert recorded_rules(casino) == [{"penetration": 0}]
    assert "options-game" not in str(components_of(await open_options(casino, table)))


async def test_a_hand_in_play_keeps_its_game(casino, stack):
    stack("10S 9H 10D 8C")
    alice = casino.alice
    table = await casino.bj(alice)
    panel = await open_options(casino, table)
    await casino.tap(alice, table, "Bet 10")
    await alice.select(panel, ["pontoon"], custom_id=control(panel, "options-game"))
    await casino.tap(alice, table, "Stand")
    assert recorded_rules(casino) == [{"penetration": 0}]


async def test_help_and_the_rules_follow_the_picked_game_unless_they_sit_with_others(casino):
    table = await casino.bj(casino.alice)
    await casino.choose(casino.alice, table, game="pontoon")
    assert "How to play Pontoon" in said(await casino.tap(casino.alice, table, "Help"))
    with casino.patience(20):
        assert "Pontoon" in said(await casino.slash(casino.alice, "rules"))
        assert "Pontoon" not in said(await casino.slash(casino.bob, "rules"))
    await casino.play(casino.alice, 10)
    assert "How to play Blackjack" in said(await casino.slash(casino.alice, "help"))


async def test_erasure_takes_the_choices_and_an_old_panel_does_not_bring_them_back(casino, stack):
    stack(BLACKJACK)
    alice = casino.alice
    table = await casino.bj(alice, 10)
    await casino.choose(alice, table, game="spanish", hands=2, style="words", coaching="on")
    panel = await open_options(casino, table)
    await casino.tap(
        alice, private_message(await casino.slash(alice, "account forget")), "Erase here"
    )
    answer = await alice.select(panel, ["3"], custom_id=control(panel, "options-hands"))
    assert "was deleted" in said(answer)
    assert casino.dump()["tables"] == []


async def test_the_style_button_of_an_earlier_release_still_works(casino):
    await casino.solo(casino.alice)
    old = await casino.post_button("look:words")
    await casino.tap(casino.alice, old, "Tap")
    panel = await open_options(casino, await casino.bj(casino.alice))
    assert [each["value"] for each in choices(panel, "options-style") if each["default"]] == [
        "words"
    ]


async def test_help_in_a_more_menu_is_about_the_game_of_that_table(casino):
    alice = casino.alice
    own = await casino.bj(alice)
    await casino.choose(alice, own, game="pontoon")
    shared = await casino.post_button("more")  # A shared table has More only when it is crowded.
    for table, label, game in ((own, "More", "Pontoon"), (shared, "Tap", "Blackjack")):
        menu = private_message(await casino.tap(alice, table, label))
        answer = await casino.tap(alice, menu, "Help")
        assert f"How to play {game}" in text_of(menu) + said(answer)
