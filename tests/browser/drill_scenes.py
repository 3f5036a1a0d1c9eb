"""The drills, for `pictures`."""

from bot.features.training import store
from bot.odds.advice import advise
from tests.support.casino import buttons_of, control, private_message


async def drills(casino, stack):
    alice = casino.alice

    async def train(**options):
        with casino.patience(20):
            return private_message(await casino.slash(alice, "train", **options))

    async def answer(message, at=0):
        await casino.wait(1)
        with casino.patience(12):
            await casino.tap(alice, message, list(buttons_of(message))[at])

    async def answer_rightly(message, is_right):
        progress = await casino.bot.database.read(
            lambda db: store.load(db, casino.guild.id, alice.id)
        )
        view = progress.question.position.view()
        best, *_, worst = advise(view, 0, counting=False).gains
        await answer(message, view.seats[0].legal.index(best if is_right else worst))

    drill = await train()
    yield "strategy", alice, drill
    for number in range(1, 41):
        await answer_rightly(drill, is_right=number % 8 != 0)
    yield "answered", alice, drill
    with casino.patience(12):
        yield (
            "mastery",
            alice,
            private_message(await casino.tap(alice, drill, "My progress")),
        )
    drill = await train(drill="count")
    for step in ("running", "true", "decisions"):
        with casino.patience(12):
            await alice.select(drill, [step], custom_id=control(drill, "drill-step"))
        yield f"{step} lesson", alice, drill
        for _ in range(2):
            await answer(drill)
        yield step, alice, drill
    drill = await train(drill="daily")
    for _ in range(5):
        await answer(drill)
    yield "daily", alice, drill
    stack("10S 10H 6D 9C", "6S 6H 5D 10C 9S 2C", "8S 6H 8D 10C 9S")
    for _ in range(3):
        await casino.tap(alice, await casino.solo(alice, 100), "Stand")
    with casino.patience(12):
        stats = private_message(await casino.slash(alice, "stats"))
    yield "stats", alice, stats
    yield "mistakes", alice, private_message(await casino.tap(alice, stats, "Practice these"))


async def coaching(casino, stack):
    alice = casino.alice

    async def opened(message, label):
        await casino.wait(2)
        with casino.patience(12):
            return private_message(await casino.tap(alice, message, label))

    with casino.patience(12):
        chart = private_message(await casino.slash(alice, "strategy"))
    yield "chart", alice, chart
    yield "index plays", alice, await opened(chart, "Index plays")
    yield "glossary", alice, await opened(chart, "Glossary")
    stack("5S 6H 3D 10C 4S 9D")
    hand = await casino.solo(alice, 100)
    yield "hint", alice, await opened(hand, "Hint")
    await casino.wait(2)
    await casino.tap(alice, hand, "Double")
    await casino.wait(5)
    yield "review", alice, await opened(hand, "Review")
