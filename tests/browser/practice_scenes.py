"""Training rules, the practice table and the history download, for `pictures`."""

from tests.support.casino import control, private_message
from tests.support.practice import Counter


async def practice_table(casino, stack):
    """From the training page, through a player's own rules, to the report on a whole shoe."""
    alice, counter = casino.alice, Counter(casino, casino.alice)
    with casino.patience(20):
        page = private_message(await casino.slash(alice, "train"))
    await casino.tap(alice, page, "Training")
    yield "training", alice, page
    await casino.tap(alice, page, "Change rules")
    await alice.select(page, ["downtown"], custom_id=control(page, "my-rules-preset"))
    await alice.select(page, ["penetration"], custom_id=control(page, "my-rules-option"))
    yield "own rules", alice, page
    await counter.sit_down()
    yield "practice table", alice, counter.table
    stack("2S 3H 3D 4C 4S 6D 5S 7H", "5D AH 6S 7C 9S")
    await counter.play_round(1, ["Hit", "Hit"])
    yield "practice result", alice, counter.table
    await counter.tap("Show count")
    await counter.play_round(1, ["No insurance", "Double"])
    stack("10S 10H 6D 9C")
    await counter.tap("4×")
    yield "practice hand", alice, counter.table
    await counter.finish_round()
    await counter.play_until_asked()
    yield "count question", alice, counter.table
    await counter.answer()
    yield "count answered", alice, counter.table
    report = await counter.finish_shoe()
    yield "end of the shoe", alice, counter.table
    yield "shoe report", alice, report
    await casino.solo(alice, 10)
    await casino.wait(3601)
    history = private_message(await casino.slash(alice, "history"))
    yield "download", alice, private_message(await casino.tap(alice, history, "Download"))
