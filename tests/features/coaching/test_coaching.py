"""The edge, hints, reviews and statistics, through the real worker process."""

import pytest

from bot.engine import channels, tables
from bot.game.hand import Move
from bot.game.people import Person
from bot.game.table.commands import Play
from bot.store.displays import Place
from bot.worker import jobs, pictures
from bot.worker.pool import JobLost, Priority
from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import ask, picture_in

SIXTEEN = "10S KH 6D 7C 5S"  # Against a ten: surrender, hit, stand, double, in that order.


async def test_the_edge_and_the_effect_of_a_change(casino):
    assert "House edge: 0.33%" in text_of(await ask(casino, "rules"))
    change = said(await casino.admin("set", rule="blackjack_pays", value="6:5"))
    assert "adds **1.36 points**" in change
    assert "House edge: 1.69%" in said(await casino.admin("rules"))
    await casino.set(blackjack_pays="2:1")
    assert "favor the players" in text_of(await ask(casino, "rules"))


async def test_a_hint_prices_each_move_in_chips(casino, stack):
    stack(SIXTEEN)
    await casino.deal(casino.alice)
    hint = said(await casino.click(casino.alice, "Hint"))
    assert "💡 Best move: Surrender" in hint
    assert "**−50** Surrender\n**−53** Hit\n**−54** Stand\n**−107** Double" in hint
    assert "no hand in play" in said(await casino.slash(casino.bob, "hint"))
    await casino.click(casino.alice, "Stand")
    assert "Hint" not in buttons_of(casino.table())


async def test_a_hint_leaves_out_what_cannot_be_afforded(casino, stack):
    stack("6S 6H 5D 10C")
    await casino.deal(casino.alice, bet="all")
    hint = said(await casino.slash(casino.alice, "hint"))
    assert "💡 Best move: Hit" in hint
    assert "Double" not in hint


@pytest.mark.parametrize(("hints", "best"), [("basic", "No insurance"), ("counting", "Insure")])
async def test_insurance_hints_follow_the_option(casino, stack, hints, best):
    stack("2S 3S AS 4S 5S 6S")
    await casino.set(decks=1)
    await casino.admin("set", rule="hints", value=hints)
    await casino.deal(casino.alice, casino.bob)
    assert f"💡 Best move: {best}" in said(await casino.slash(casino.alice, "hint"))


async def test_hints_can_be_switched_off(casino, stack):
    stack(SIXTEEN)
    await casino.set(hints="off")
    await casino.deal(casino.alice)
    assert buttons_of(casino.table())["Hint"]["disabled"]
    assert "switched off" in said(await casino.slash(casino.alice, "hint"))


async def test_the_hole_card_never_changes_a_hint(casino, stack):
    stack("10S 9H 6D 2C", "10S 9H 6D KC")
    await casino.set(hints="counting")
    hints = set()
    for place in (casino.channel, casino.thread()):
        await casino.deal(casino.alice, channel=place)
        hints.add(said(await casino.slash(casino.alice, "hint", place)))
    assert len(hints) == 1


async def reviewed_as_hinted(casino):
    return said(await casino.click(casino.alice, "Review")).count("(with a hint)")


def move_while_solving(casino, monkeypatch, who, move):
    run, place = casino.bot.worker.run, Place(casino.guild.id, casino.channel.id, None)
    command = Play(Person(who.id, who.name), move)

    async def overtaken(job, *args, **options):
        if job is jobs.hint:
            await casino.bot.engine.write(
                lambda tx: tables.tell(tx, [channels.find_or_create(tx, place)], command)
            )
        return await run(job, *args, **options)

    monkeypatch.setattr(casino.bot.worker, "run", overtaken)


async def test_a_hint_that_never_comes_leaves_the_move_unhinted(casino, stack, monkeypatch):
    async def lose(*_, **__):
        raise JobLost

    stack(SIXTEEN)
    await casino.deal(casino.alice)
    with monkeypatch.context() as patch:
        patch.setattr(casino.bot.worker, "run", lose)
        assert "Try again" in said(await casino.click(casino.alice, "Hint"))
    await casino.click(casino.alice, "Stand")
    assert await reviewed_as_hinted(casino) == 0


async def test_a_hint_overtaken_by_a_move_is_neither_shown_nor_counted(casino, stack, monkeypatch):
    stack("2S KH 3D 7C 4S")
    await casino.deal(casino.alice)
    move_while_solving(casino, monkeypatch, casino.alice, Move.HIT)
    assert "moved on" in said(await casino.click(casino.alice, "Hint"))
    await casino.slash(casino.alice, "stand")
    assert await reviewed_as_hinted(casino) == 0


async def test_a_neighbours_move_does_not_spoil_a_hint(casino, stack, monkeypatch):
    stack("10S 10H 9H 6D 10D 8C")
    await casino.set(turns="together")
    await casino.deal(casino.alice, casino.bob)
    move_while_solving(casino, monkeypatch, casino.bob, Move.STAND)
    assert "Best move" in said(await casino.click(casino.alice, "Hint"))
    await casino.click(casino.alice, "Stand")
    assert await reviewed_as_hinted(casino) == 1


async def test_hints_go_first_and_background_grading_last(casino, stack, monkeypatch):
    run, asked = casino.bot.worker.run, []

    def noted(job, *args, priority=Priority.FIGURES, asker=None):
        asked.append((job, priority))
        return run(job, *args, priority=priority)

    monkeypatch.setattr(casino.bot.worker, "run", noted)
    stack(SIXTEEN)
    await casino.deal(casino.alice)
    for label in ("Hint", "Stand"):
        await casino.click(casino.alice, label)
    await casino.wait(20)
    for name in ("stats", "strategy"):
        await ask(casino, name)
    assert asked == [
        (jobs.hint, Priority.HINT),
        (jobs.outcomes, Priority.BACKGROUND),
        (pictures.luck_picture, Priority.CHART),
        (jobs.chart, Priority.CHART),
        (pictures.strategy_pictures, Priority.CHART),
    ]


async def test_a_review_names_the_best_move_and_the_cost(casino, stack):
    stack(SIXTEEN)
    await casino.deal(casino.alice)
    await casino.click(casino.alice, "Stand")
    review = private_message(await casino.click(casino.alice, "Review"))
    for line in (
        "**Surrender** was the best move.\n-# Giving up loses half your bet.",
        "on a bet of 100: Surrender −50, Stand −54.",
        "1 mistake, which costs 4 chips on average.",
    ):
        assert line in text_of(review)
    assert "**Soft hand**" in said(await casino.tap(casino.alice, review, "Glossary"))
    assert "best move" not in said(await casino.click(casino.bob, "Review"))


async def test_statistics_count_only_unhinted_decisions_made_in_time(casino, stack):
    stack("AS 9H KD 7C", *["10S 9H 10D 8C"] * 3, SIXTEEN, "10S 10H 10D 10C")
    await casino.deal(casino.alice)
    for taps in (["Stand"], ["Hint", "Stand"], [], ["Stand"], ["Stand"]):
        for label in ["Bet again", *taps]:
            await casino.click(casino.alice, label)
        await casino.wait(0 if taps else 30)
    message = await ask(casino, "stats")
    for line in (
        "**+350** in 6 rounds",
        "4 won · 1 push · 1 lost",
        "1 blackjack · biggest win 150",
        "Longest streaks: 4 won · 1 lost\nCurrent streak: 1 lost",
        "**66.7%** over 3 moves",
        "With average luck: −6\nLuck: **+356**",
    ):
        assert line in text_of(message)
    assert (await picture_in(message)).width == 880
    assert "No rounds yet" in text_of(await ask(casino, "stats", member=casino.bob))


async def test_accuracy_is_graded_in_the_background_and_ranked(casino, stack):
    stack(*["10S 9H 10D 8C"] * 19, SIXTEEN)
    await casino.deal(casino.alice)
    for label in ["Stand", "Bet again"] * 19 + ["Stand"]:
        await casino.click(casino.alice, label)
    assert casino.dump()["ungraded"]
    await casino.restart()
    await casino.wait(20)
    assert casino.dump()["ungraded"] == []
    board = await casino.slash(casino.alice, "leaderboard", by="accuracy", period="this week")
    assert "🥇 Alice · **95.0%**" in text_of(board.response)


@pytest.mark.parametrize("preset", ["classic", "pontoon"])
async def test_the_strategy_chart_is_a_picture_for_a_phone(casino, preset):
    await casino.admin("preset", name=preset)
    picture = await picture_in(await ask(casino, "strategy"))
    assert picture.height > picture.width


async def test_the_charts_key_is_also_text_which_a_phone_does_not_shrink(casino):
    await casino.admin("preset", name="spanish")
    text = text_of(await ask(casino, "strategy"))
    assert "**D** Double, else hit\n**Ds** Double, else stand\n**F** Forfeit\n**H** Hit" in text
    assert "as in S4" in text


async def test_a_missing_upload_permission_is_named(casino):
    await casino.deny("attach_files")
    assert "**Attach Files**" in text_of(await ask(casino, "strategy"))
    assert "**Attach Files**" in said(await casino.admin("check"))


async def tap(casino, message, label):
    await casino.wait(2)
    with casino.patience(12):
        return await casino.alice.click(message, label=label)


async def index_plays(casino):
    return private_message(await tap(casino, await ask(casino, "strategy"), "Index plays"))


async def test_index_plays_are_a_page_of_the_strategy_and_follow_the_tables_rules(casino):
    page = await index_plays(casino)
    assert "**1 · Insurance**\nInsure at +3 or more\n-# Lower: No insurance" in text_of(page)
    assert "Hard 16 against 10**\nStand at 0 or more, if you can't surrender\n" in text_of(page)
    await tap(casino, page, "More")
    assert "**10 · " in text_of(page)
    await tap(casino, page, "Back")
    assert "**1 · " in text_of(page)
    await casino.set(surrender=False)
    page = await index_plays(casino)
    assert "**2 · Hard 16 against 10**\nStand at 0 or more\n" in text_of(page)


@pytest.mark.parametrize(
    ("preset", "why"), [("pontoon", "you see none"), ("double-exposure", "you see both")]
)
async def test_a_game_without_index_plays_says_so(casino, preset, why):
    await casino.admin("preset", name=preset)
    assert why in text_of(await index_plays(casino))


async def test_a_table_that_shuffles_every_round_has_no_use_for_index_plays(casino):
    await casino.set(penetration=0)
    assert "shuffles before every round" in text_of(await index_plays(casino))


async def test_a_counting_hint_names_the_index_play(casino, stack):
    stack("10S 3H 2D 10C")
    await casino.set(hints="counting")
    await casino.deal(casino.alice)
    hint = await ask(casino, "hint")
    assert "Index play: **Stand at +2 or more**" in text_of(hint)
    assert "**Basic strategy**" in said(await tap(casino, hint, "Glossary"))


async def test_stats_open_from_the_own_tables_menu_and_use_the_named_currency(casino, stack):
    await casino.economy(currency_name="gems")
    stack(SIXTEEN)
    table = await casino.solo(casino.alice, 100)
    await tap(casino, table, "Stand")
    menu = private_message(await tap(casino, table, "More"))
    stats = text_of(private_message(await tap(casino, menu, "Stats")))
    assert "**Stand** on hard 16 against 10\n-# 1 time · cost 4 gems" in stats
    assert "chips" not in stats
