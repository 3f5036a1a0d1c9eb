"""The drills, and what real tables teach them, through the real worker process."""

import re

import pytest
from msgspec.structs import replace

from bot.features.training import store
from bot.features.training.drills import daily
from bot.game.training import Decide, day_of
from bot.odds.advice import hand_advice
from tests.support.casino import buttons_of, control, private_message, said, text_of
from tests.support.members import ask, erase, picture_in

ELEVEN, EIGHTS, TWELVE = "6S 6H 5D 10C 9S 2C", "8S 6H 8D 10C 9S", "10S 8H 2D 10C"


async def tap(casino, message, label=None, who=None):
    await casino.wait(2)
    with casino.patience(12):
        return await (who or casino.alice).click(
            message, label=label or next(iter(buttons_of(message)))
        )


async def stand_on(casino, stack, *hands):
    stack(*hands)
    for _ in hands:
        await casino.solo(casino.alice, 100)
        await casino.slash(casino.alice, "stand")


async def play_the_daily(casino, who, misses=()):
    with casino.patience(12):
        message = private_message(await casino.slash(who, "train", drill="daily"))
    for at, position in enumerate(daily.hands_of(day_of(casino.env.now().timestamp()))):
        ranking = hand_advice(position.rules, position.hand.cards, position.shown).ranking
        await tap(casino, message, ranking[-1 if at in misses else 0][0].title(), who)
    return message


async def test_strategy_answers_at_once_costs_nothing_and_outlasts_a_restart(casino):
    drill = await ask(casino, "train")
    await tap(casino, drill)
    assert re.match("✅ .*\n-# |❌ .*\n-# .* on a bet of 100: ", text_of(drill))
    await casino.restart()
    await tap(casino, drill)
    assert " of 2)" in text_of(drill)
    chart = private_message(await tap(casino, drill, "My progress"))
    mastered, missed = re.search(r"\*\*(\d)\*\* of .* on: (\d)", text_of(chart)).groups()
    assert int(mastered) + int(missed) == 2
    assert (await picture_in(chart)).width > 300
    stored = casino.dump()
    assert not (stored["members"] or stored["tables"] or casino.public())


async def test_it_plays_the_channels_game_or_a_preset(casino):
    await casino.admin("preset", name="pontoon")
    assert "Twist" in buttons_of(await ask(casino, "train"))
    drill = await ask(casino, "train", preset=" Single Deck")
    await tap(casino, drill)
    assert "1 deck" in text_of(drill)
    assert "downtown" in said(await casino.slash(casino.alice, "train", preset="vegas"))


async def test_a_double_tap_or_an_old_message_answers_no_unseen_question(casino):
    old, drill = await ask(casino, "train"), await ask(casino, "train")
    await tap(casino, old)
    assert "Accuracy" not in text_of(old)
    await tap(casino, old)
    await casino.alice.click(old, label=next(iter(buttons_of(old))))
    assert " of 1)" in text_of(old)
    await tap(casino, drill)
    assert "Accuracy" not in text_of(drill)


async def test_the_costliest_habits_are_named_and_drilled_until_they_are_right(casino, stack):
    await stand_on(casino, stack, TWELVE, ELEVEN, EIGHTS, ELEVEN, "10S 10H 6D 9C")
    stats = await ask(casino, "stats")
    assert re.findall(r"\*\*Stand\*\* on (.*)\n-# (\d)", text_of(stats)) == [
        ("hard 11 against 6", "2"),
        ("a pair of 8s against 6", "1"),
        ("hard 12 against 8", "1"),
    ]
    assert "costliest mistakes" not in said(
        await casino.slash(casino.bob, "stats", member=casino.alice)
    )
    drill = private_message(await tap(casino, stats, "Practice these"))
    for label, left in (("Hit", 4), ("Split", 3), ("Hit", 2), ("Surrender", 1)):
        await tap(casino, drill, label)
        assert f"{left} left to fix" in text_of(drill)
    await casino.restart()
    await tap(casino, drill, "Double")
    assert "fixed every mistake" in text_of(drill)
    await stand_on(casino, stack, EIGHTS)
    assert "1 left to fix" in text_of(await ask(casino, "train", drill="mistakes"))


async def test_a_streak_is_cheered_from_three_right_answers_and_a_miss_ends_it(casino, stack):
    await stand_on(casino, stack, TWELVE, ELEVEN, EIGHTS, ELEVEN, "10S 10H 6D 9C")
    drill = private_message(await tap(casino, await ask(casino, "stats"), "Practice these"))
    cheers = []
    for label in ("Double", "Split", "Hit", "Stand", "Surrender"):
        await tap(casino, drill, label)
        cheers.append(re.findall(r"(\d+) in a row", text_of(drill)))
    assert cheers == [[], [], ["3"], [], []]


async def choose_step(casino, drill, step):
    with casino.patience(12):
        await casino.alice.select(drill, [step], custom_id=control(drill, "drill-step"))


def signed(number):
    return f"{number:+}".replace("-", "−") if number else "0"


def figure(pattern, message):
    return float(re.search(pattern, text_of(message))[1].replace("−", "-"))


async def test_a_beginner_passes_the_count_drill_with_only_what_its_lessons_say(casino):
    drill = await ask(casino, "train", drill="count")
    assert "so that you can bet more" in text_of(drill)
    tags = {
        rank: int(tag.replace("−", "-"))
        for tag, ranks in re.findall(r"\*\*(.?\d)\*\* for (.*)", text_of(drill))
        for rank in re.split(", | or ", ranks)
    }
    await tap(casino, drill, "Start")
    batches = []
    for _ in range(5):
        running = int(figure(r"running count is \*\*(.*?)\*\*", drill))
        batches.append(0)
        while True:
            running += sum(tags[rank] for rank in re.findall(r"`(\w+)", text_of(drill)))
            batches[-1] += 1
            if "Next" not in buttons_of(drill):
                break
            await tap(casino, drill, "Next")
        await tap(casino, drill, signed(running))
        assert text_of(drill).startswith("✅")
    assert batches == [1, 1, 2, 2, 3]
    assert re.search("moved up a step.*Step 2.*divide", text_of(drill), re.DOTALL)
    await tap(casino, drill, "Start")
    for _ in range(5):
        true = figure("Running count: (.*)", drill) / figure("Decks left: (.*)", drill)
        await tap(casino, drill, signed(int(true)))
    assert re.search("moved up a step.*Step 3.*index", text_of(drill), re.DOTALL)
    assert "tap **Training**, then **Table**" in text_of(drill)
    await tap(casino, drill, "Start")
    assert "True count: " in text_of(drill)
    await tap(casino, drill)
    verdict, next_hand = text_of(drill).split("What's the best move?")
    assert re.search(r"Index play: \*\*.* at .?\d or more", verdict)
    assert "True count: " in next_hand
    for label in ("Training", "Table"):
        await tap(casino, drill, label)
    assert "Practice table" in text_of(drill)


async def test_any_step_can_be_chosen_and_a_game_without_indices_borrows_them(casino):
    drill = await ask(casino, "train", drill="count", preset="pontoon")
    await choose_step(casino, drill, "true")
    assert "Step 2" in text_of(drill)
    assert "moved up" not in text_of(drill)
    await choose_step(casino, drill, "decisions")
    assert "Pontoon has no Hi-Lo index plays" in text_of(drill)
    page = private_message(await tap(casino, drill, "Index plays"))
    assert "Insure at +3 or more" in text_of(page)
    await tap(casino, page, "More")
    assert "**10 · " in text_of(page)
    await tap(casino, drill, "Start")
    assert "Twist" not in buttons_of(drill)


async def test_a_count_question_left_by_the_last_release_is_not_graded(casino):
    drill = await ask(casino, "train", drill="count")
    await choose_step(casino, drill, "decisions")
    await tap(casino, drill, "Start")

    def as_the_last_release_stored_it(tx):
        progress = store.load(tx.db, casino.guild.id, casino.alice.id)
        old = replace(progress, question=Decide(progress.question.position))
        store.save(tx.db, casino.guild.id, casino.alice.id, old)

    await casino.bot.engine.write(as_the_last_release_stored_it)
    assert "didn't count" in said(await tap(casino, drill))
    assert "Step 3" in text_of(drill)


async def test_the_daily_has_one_try_a_board_and_a_result_that_spoils_nothing(casino):
    assert "A perfect score!" in text_of(await play_the_daily(casino, casino.bob))
    result = await play_the_daily(casino, casino.alice, misses=[1])
    assert "Nearly perfect!" in text_of(result)
    assert "🥇 Bob · **5**\n🥈 Alice · **4**" in text_of(result)
    await tap(casino, result, "Share")
    assert "You've shared" in said(await tap(casino, result, "Share"))
    (shared,) = casino.public()
    assert "🟩🟥🟩🟩🟩 4 of 5" in text_of(shared)
    assert not re.search("against|Hit|Stand|[♠♥♦♣]", text_of(shared))
    await casino.restart()
    assert list(buttons_of(await ask(casino, "train", drill="daily"))) == ["Share", "Train more"]
    await casino.wait_days(3)
    result = await play_the_daily(casino, casino.alice)
    assert "played 2 daily puzzles" in text_of(result)
    assert "Bob" not in text_of(result)


async def test_erasure_takes_all_progress_and_is_no_second_try(casino, stack):
    await stand_on(casino, stack, ELEVEN)
    await ask(casino, "stats")
    await play_the_daily(casino, casino.alice, misses=[0])
    await play_the_daily(casino, casino.bob)
    for who in (casino.alice, casino.bob):
        await erase(casino, who)
        assert str(who.id) not in str(casino.dump())
    assert "🟥🟩🟩🟩🟩 4 of 5" in text_of(await ask(casino, "train", drill="daily"))


async def test_a_button_from_before_an_erasure_answers_no_new_question(casino):
    old = await ask(casino, "train")
    await erase(casino, casino.alice)
    await casino.wait(1)
    await ask(casino, "train", preset="pontoon")
    assert "didn't count" in said(await tap(casino, old, "Surrender"))


@pytest.mark.parametrize(
    ("cards", "moves", "habit"),
    [
        (ELEVEN, ["stand"], "**Stand** on hard 11 against 6\n-# 1 time · cost 492 chips"),
        ("AS 4H 7D 10C 2S 9D", ["hit", "stand"], "**Hit** on soft 18 against 4"),
    ],
)
async def test_a_mistake_counts_although_the_player_could_not_afford_the_best_move(
    casino, stack, cards, moves, habit
):
    stack(cards)
    await casino.solo(casino.alice, 1000)
    for move in moves:
        await casino.slash(casino.alice, move)
    assert habit in text_of(await ask(casino, "stats"))
    assert "1 left to fix" in text_of(await ask(casino, "train", drill="mistakes"))


@pytest.mark.parametrize("table", ["solo", "tournament play"])
async def test_no_drill_is_a_way_round_a_ban_on_hints(casino, stack, table):
    drill = await ask(casino, "train")
    await (casino.set(hints="off") if table == "solo" else casino.admin("tournament start"))
    stack(TWELVE)
    hand = (await casino.slash(casino.alice, table, bet="100")).response
    assert "hand" in (refusal := said(await casino.slash(casino.alice, "train")))
    assert said(await tap(casino, drill)) == refusal
    await casino.tap(casino.alice, hand, "Stand")
    assert "best move?" in text_of(await ask(casino, "train"))


async def test_a_solo_player_can_ask_to_be_told_of_mistakes(casino, stack):
    async def told(label):
        hand = await casino.solo(casino.alice, 100)
        return "".join(map(text_of, (await tap(casino, hand, label)).followups))

    stack(TWELVE, TWELVE, "8S 10H 7D 9C", "8S 10H 7D 9C", TWELVE)
    assert not await told("Stand")
    await tap(casino, await ask(casino, "stats"), "Coach me as I play")
    assert "On hard 12 against 8, **Hit** was the best move" in await told("Stand")
    assert not await told("Surrender")
    assert "Basic strategy says Surrender, but it doesn't look at your" in await told("Stand")
    await casino.set(hints="off")
    assert not await told("Stand")


async def test_a_mistake_is_pointed_out_after_a_hint_too(casino, stack):
    stack(TWELVE)
    await tap(casino, await ask(casino, "stats"), "Coach me as I play")
    hand = await casino.solo(casino.alice, 100)
    await tap(casino, hand, "Hint")
    (note,) = (await tap(casino, hand, "Stand")).followups
    assert "**Hit** was the best move" in text_of(note)


@pytest.mark.parametrize(
    ("cards", "move"), [("8S 10H 7D 9C", "Surrender"), ("10S 4H 2D 9C 10C", "Stand")]
)
async def test_a_move_from_the_chart_is_never_a_mistake(casino, stack, cards, move):
    stack(cards)
    hand = await casino.solo(casino.alice, 100)
    await casino.tap(casino.alice, hand, move)
    review = said(await tap(casino, hand, "Review"))
    assert "That's basic strategy. With these exact cards, **Hit** is slightly better" in review
    assert "No mistakes" in review
    assert "**100.0%** over 1 move" in text_of(await ask(casino, "stats"))
    assert "No mistakes to practice" in text_of(await ask(casino, "train", drill="mistakes"))


async def test_pontoons_are_counted_by_their_name_and_a_trick_is_given_as_the_reason(casino, stack):
    await casino.admin("preset", name="pontoon")
    stack("AS 9H AD 9C 10S 10D", "2S 9H 5D 9C 2D 7C")
    await casino.tap(casino.alice, await casino.solo(casino.alice, 100), "Split")
    assert "\n2 pontoons · " in text_of(await ask(casino, "stats"))
    hand = await casino.solo(casino.alice, 100)
    for _ in range(2):
        await tap(casino, hand, "Twist")
    assert "pays 2:1" in text_of(await ask(casino, "hint"))


async def test_a_counting_hint_shows_the_count(casino, stack):
    await casino.set(hints="counting")
    stack("5S 6H 4D 10C")
    await casino.solo(casino.alice, 100)
    assert "Running count **+3**, decks left 5.9, true count **+0.5**" in text_of(
        await ask(casino, "hint")
    )
