"""A member's first day and their second, for `pictures`."""

from tests.support.casino import buttons_of, private_message
from tests.support.rewards import BLACKJACK, choose, daily, profile, tap


async def two_days(casino, stack):
    alice = casino.alice
    page = await daily(casino, alice)
    yield "first daily", alice, page
    await tap(casino, alice, page, "Play")
    yield "play", alice, page
    stack("10S 9H 4D 8C 7S", "AS 9H 9D 8C", BLACKJACK)
    for label in ("Bet 100", "Hit", "Bet again", "Stand"):
        await tap(casino, alice, page, label)
    await casino.wait(5)
    await tap(casino, alice, page, "Bet again")
    yield "quest done", alice, page
    await tap(casino, alice, page, "Claim 100")
    yield "claimed", alice, page
    yield "menu", alice, private_message(await tap(casino, alice, page, "More"))
    yield "later that day", alice, await daily(casino, alice)
    await casino.wait_days(1)
    page = await daily(casino, alice)
    yield "second daily", alice, page
    puzzle = private_message(await tap(casino, alice, page, "Puzzle"))
    for _ in range(5):
        await casino.wait(2)
        await tap(casino, alice, puzzle, next(iter(buttons_of(puzzle))))
    yield "after the puzzle", alice, await daily(casino, alice)


async def profile_and_shop(casino, stack):
    alice = casino.alice
    await casino.admin("grant", member=alice, amount="12k", reason="a month of dailies")
    stack(BLACKJACK, BLACKJACK, "7S 9H 7D 8C 7H")
    for _ in range(3):
        table = await casino.solo(alice, 100)
    await tap(casino, alice, table, "Hit")
    page = await profile(casino, alice)
    yield "profile", alice, page
    shop = private_message(await tap(casino, alice, page, "Shop"))
    yield "shop", alice, shop
    for item in ("Galaxy", "Sunset", "Lucky Charm"):
        await choose(casino, alice, shop, item)
        if item == "Galaxy":
            yield "preview", alice, shop
        await tap(casino, alice, shop, "Buy")
        if item == "Sunset":
            yield "bought", alice, shop
        await tap(casino, alice, shop, "Back")
    stack("10S 9H 6D 8C")
    yield "own table", alice, await casino.solo(alice, 100)
    page = await profile(casino, alice)
    await tap(casino, alice, page, "Share")
    yield "shared", casino.bob, casino.public()[-1]
    await tap(casino, alice, page, "My items")
    yield "my items", alice, page
    await tap(casino, alice, page, "Back")
    await tap(casino, alice, page, "In words")
    yield "in words", alice, page
    await tap(casino, alice, page, "Achievements")
    yield "achievements", alice, page
