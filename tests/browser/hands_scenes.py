"""Three hands at a player's own table, in each game, for `pictures`."""

from tests.support.members import ask


async def three_plain_hands(casino, stack):
    """A round with no side bets or insurance, for the manual."""
    alice = casino.alice
    await casino.choose(alice, await casino.bj(alice), hands=3)
    stack("AS 10H 6D 6C KH QS 5S 10C")
    table = await casino.bj(alice, 100)
    await casino.tap(alice, table, "Stand")
    yield "third hand", alice, table


async def three_hands(casino, stack):
    alice = casino.alice
    table = await casino.bj(alice)
    await casino.choose(alice, table, hands=3)
    yield "front door", alice, table

    async def play(*labels):
        for label in labels:
            await casino.tap(alice, table, label)

    stack("AS 8S 10D AH KS 8D 6C 7H 3C 10H KD 9S")
    bets = {"amount": "100", "pairs": "10", "three_card": "5"}
    await alice.submit_modal(await casino.tap(alice, table, "Bet…"), bets)
    yield "insurance", alice, table
    await play("Insure")
    yield "second hand", alice, table
    await play("Split", "Double")
    yield "split", alice, table
    await play("Stand", "Hit")
    yield "result", alice, table
    yield "review", alice, await ask(casino, "history", round="1-1")

    for preset, cards, moves in (
        ("spanish", "7S 6H KD 9C 7D 5H 4S 9S 7H 2D 9H", ("Hit", "Double", "Forfeit", "Hit")),
        ("pontoon", "2S AH 9D 9C 3D KH 9H 9S 2H 4C 5D", ("Twist", "Twist", "Twist", "Stick")),
        ("double-exposure", "KS 9H 5D 10C QD 9D 6S 7S 9C", ("Stand", "Stand", "Double")),
        (
            "free-bet",
            "9S 9H 9D 8C 9C 9D 9H KS 9S 9C KD QD JD 10D AD KH QH JH 9S 9H 10S KC QC JC",
            (*["Free Split"] * 3, *["Stand"] * 4, "Free Split", "Stand", "Stand", "Stand"),
        ),
    ):
        await casino.choose(alice, table, game=preset)
        stack(cards)
        await alice.submit_modal(await casino.tap(alice, table, "Bet…"), {"amount": "100"})
        await play(*moves[:-1])
        yield f"{preset}: last move", alice, table
        await play(moves[-1])
        yield f"{preset}: result", alice, table
