"""The training page, and the rules that a player chooses to train under."""

import pytest

from bot.features.training import home
from bot.game.rules import CLASSIC, differences
from bot.game.variants import PRESETS
from tests.support.casino import buttons_of, components_of, control, private_message, said, text_of
from tests.support.members import ask, erase, traces


async def pick(casino, page, menu, value):
    await casino.alice.select(page, [value], custom_id=control(page, menu))


async def rules_page(casino):
    page = await ask(casino, "train")
    await casino.tap(casino.alice, page, "Training")
    await casino.tap(casino.alice, page, "Change rules")
    return page


async def change(casino, page, **rules):
    for key, value in rules.items():
        await pick(casino, page, "my-rules-option", key)
        await pick(casino, page, "my-rules-value", str(value))


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Strategy", "best move?"),
        ("Mistakes", "No mistakes"),
        ("Counting", "Card counting"),
        ("Puzzle", "Daily puzzle"),
        ("Chart", "Double, else hit"),
        ("Index plays", "Insure at +3 or more"),
        ("Table", "Practice table"),
    ],
)
async def test_the_training_page_leads_to_every_drill(casino, label, expected):
    page = await ask(casino, "train")
    await casino.tap(casino.alice, page, "Training")
    with casino.patience(12):
        result = await casino.tap(casino.alice, page, label)
    assert expected in text_of(page if label == "Table" else private_message(result))


async def test_a_players_rules_are_remembered_and_used_until_they_are_reset(casino):
    old_drill, page = await ask(casino, "train"), await rules_page(casino)
    await pick(casino, page, "my-rules-preset", "strip")
    await change(casino, page, decks=2, blackjack_pays="6:5", surrender=False, penetration=60)
    await casino.restart()
    theirs = "pays 6:5 · Dealer hits soft 17 · 2 decks"
    with casino.patience(12):
        tapped = await casino.tap(casino.alice, old_drill, next(iter(buttons_of(old_drill))))
    assert "didn't count" in said(tapped)
    assert theirs in text_of(old_drill)
    table = text_of(await ask(casino, "train", drill="table"))
    assert theirs in table
    assert "shuffles after 60%" in table
    assert "6 decks" in text_of(await ask(casino, "train", preset="classic"))
    assert "6 decks" in text_of((await casino.slash(casino.bob, "train", drill="table")).response)

    await casino.tap(casino.alice, page, "Reset")
    assert "stands on soft 17 · 6 decks" in text_of(await ask(casino, "train"))


async def test_the_chart_and_its_buttons_use_a_players_own_rules(casino):
    page = await rules_page(casino)
    await pick(casino, page, "my-rules-preset", "downtown")
    await casino.tap(casino.alice, page, "Done")
    with casino.patience(12):
        chart = private_message(await casino.tap(casino.alice, page, "Chart"))
        assert "Surrender" not in text_of(chart)  # The channel has it, and `downtown` does not.
        for label, expected in [
            ("In words", "Double"),
            ("Index plays", "hits soft 17 · 2 decks"),
            ("My progress", "mastered"),
        ]:
            assert expected in said(await casino.tap(casino.alice, chart, label))


async def test_a_charts_index_plays_have_insurance_if_the_players_own_rules_do(casino):
    await casino.set(insurance="no")
    page = await rules_page(casino)
    await pick(casino, page, "my-rules-preset", "classic")
    await casino.tap(casino.alice, page, "Done")
    with casino.patience(12):
        own = private_message(await casino.tap(casino.alice, page, "Chart"))
        channels = await ask(casino, "strategy")
        assert "Insure at" in said(await casino.tap(casino.alice, own, "Index plays"))
        assert "Insure at" not in said(await casino.tap(casino.alice, channels, "Index plays"))


async def test_one_change_keeps_the_rest_of_the_channels_rules_and_erasure_forgets_it(casino):
    await casino.set(hit_soft_17="yes")
    page = await rules_page(casino)
    await change(casino, page, decks=8)
    await casino.tap(casino.alice, page, "Done")
    assert "Your own rules" in text_of(page)
    assert "hits soft 17 · 8 decks" in text_of(page)
    await erase(casino, casino.alice)
    assert not traces(casino, casino.alice)


async def test_an_old_menu_changes_no_rule_that_the_game_lacks(casino):
    old, page = await rules_page(casino), await rules_page(casino)
    await pick(casino, old, "my-rules-option", "surrender")
    await pick(casino, page, "my-rules-preset", "pontoon")
    await pick(casino, old, "my-rules-value", "False")
    assert text_of(old) == text_of(page)


async def test_every_value_on_offer_can_be_chosen(casino):
    page = await rules_page(casino)
    wanted = {"decks", "hit_soft_17", "blackjack_pays", "double_on", "double_after_split"}
    wanted |= {"max_hands", "resplit_aces", "surrender", "peek", "penetration"}
    assert wanted <= set(home.keys_offered(CLASSIC))
    for key in home.keys_offered(CLASSIC):
        for value in (home.values_offered(key)[0], home.values_offered(key)[-1]):
            await casino.wait(2)
            await change(casino, page, **{key: value})
            await pick(casino, page, "my-rules-option", key)
            values = [each for each in components_of(page) if each["type"] == 3][-1]["options"]
            assert [each["value"] for each in values if each.get("default")] == [str(value)]


def test_strip_is_classic_with_the_dealer_hitting_soft_17():
    assert differences(CLASSIC, PRESETS["strip"]) == {"hit_soft_17": True}
