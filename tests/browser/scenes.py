"""Plays through every state of the real bot on SimCord.

Each scene yields a name, who is looking, and the message, or None for the last that they see.
"""

from bot.session import reveal
from tests.support.casino import control, private_message


async def shared_table(casino, stack):
    alice, bob, carol, ada = casino.alice, casino.bob, casino.carol, casino.ada
    await casino.slash(alice, "play")
    yield "new table", ada, casino.table()
    for who, bet in ((alice, 100), (bob, 50), (carol, 20)):
        await casino.bet_by_form(who, bet)
    yield "betting", ada, casino.table()
    stack("8S 6H AD AC 8D 5H KD 7C 3S 10S 10H 9C")
    await casino.wait(15)
    yield "insurance", ada, casino.table()
    for who in (alice, bob, carol):
        await casino.click(who, "No insurance")
    await casino.click(alice, "Split")
    yield "split", ada, casino.table()
    for who, label in ((alice, "Hit"), (alice, "Stand"), (bob, "Double")):
        await casino.click(who, label)
    stack("10S 9H 5D 6C 9D 8H 6S 10C 9S 2D")
    for who in (alice, bob, carol):
        await casino.click(who, "Bet again")
    yield "three seats", ada, casino.table()
    for who, label in ((alice, "Stand"), (bob, "Stand"), (carol, "Double")):
        await casino.click(who, label)
    await casino.wait(3)
    yield "results", ada, casino.table()
    await casino.click(alice, "Bet again")
    yield "next bets", ada, casino.table()
    await casino.wait(200)

    names = ("Dmitri", "Eun-ji", "Bob", "Gustavo the Great")
    crowd = [alice, bob, carol, *map(casino.member, names)]
    stack("10S 9H 5D AS QH 4C 7S 6C 7D 3H 6S 6H JD 10C 7H KC KS 9D 2H 8D")
    await casino.deal(*crowd, bet=250)
    for who, label in ((alice, "Stand"), (bob, "Hit"), (carol, "Double")):
        await casino.click(who, label)
    await casino.tap(ada, private_message(await casino.play(ada, 40)), "Wait for a seat")
    yield "seven seats", ada, casino.table()
    await casino.wait(124)
    yield "seven results", ada, casino.table()
    await casino.wait(200)


async def winning_round(casino, stack):
    """The manual's animation: `/bj 100`, a hit to 20, and a dealer who busts."""
    alice = casino.alice
    stack("8S 10H 5D 6C 7H 9S")
    table = await casino.bj(alice, 100)
    yield "dealt", alice, table
    await casino.tap(alice, table, "Hit")
    yield "hit", alice, table
    await casino.tap(alice, table, "Stand")
    yield "hole card", alice, table
    await casino.wait(reveal.STEP_SECONDS * 2)
    yield "win", alice, table


async def solo_table(casino, stack):
    carol = casino.member("Carol")
    yield "new solo", carol, await casino.solo(carol)
    stack("AS 9H KD 7C", "10S 2H 7D 3C 4D 4H 5S 2S KC", "AH AC KH 9D")
    table = await casino.solo(carol, 100)
    yield "blackjack", carol, table
    await casino.tap(carol, table, "Bet again")
    yield "solo", carol, table
    await casino.tap(carol, table, "Hit")
    yield "reveal 1", carol, table
    await casino.wait(reveal.STEP_SECONDS)
    yield "reveal 2", carol, table
    await casino.wait(reveal.STEP_SECONDS)
    yield "solo result", carol, table
    await casino.tap(carol, table, "Share")
    yield "shared round", carol, None
    await casino.tap(carol, table, "Bet again")
    yield "even money", carol, table


async def other_games(casino, stack):
    alice, bob, carol, ada = casino.alice, casino.bob, casino.carol, casino.ada
    await casino.set(variant="pontoon", turns="together")
    stack("2S 10H KC 3D 6H 9C 4S 2H 5D")
    await casino.deal(alice, bob)
    await casino.click(alice, "Buy")
    yield "pontoon", ada, casino.table()
    for who, label in ((alice, "Twist"), (alice, "Twist"), (bob, "Stick")):
        await casino.click(who, label)
    yield "pontoon results", ada, casino.table()
    await casino.wait(100)
    await casino.slash(alice, "home start", dealer=alice, rounds=2)
    for who in (bob, carol):
        await casino.click(who, "Join")
    yield "lobby", ada, casino.table()
    await casino.click(alice, "Start")
    yield "home begun", ada, casino.table()
    stack("10S AH 9C 7D KH 10C")
    for who in (bob, carol):
        await casino.bet_by_form(who, 100)
    yield "home hand", ada, casino.table()
    await casino.click(bob, "Stand")
    yield "home game", ada, casino.table()
    await casino.slash(alice, "home end")
    yield "standings", ada, casino.table()
    await casino.admin("close")
    yield "closed", ada, casino.table()


async def private_replies(casino, stack):
    alice, bob, ada = casino.alice, casino.bob, casino.ada
    help = private_message(await casino.slash(alice, "help"))
    yield "help", alice, help
    for page in ("The game", "Friends", "More"):
        await casino.tap(alice, help, page)
        yield f"help: {page}", alice, help
    await casino.set(seats=1, reveal="no")
    wins, losses = "10S 9H 10D 8C", "10S 10H 7D 9C"
    stack(*(wins if letter == "w" else losses for letter in "lwlwwwlwllllwwlwwwlw"))
    await casino.deal(alice)
    yield "full table", bob, private_message(await casino.play(bob, 40))
    with casino.patience():
        yield "hint", alice, private_message(await casino.click(alice, "Hint"))
    yield "leaving", alice, private_message(await casino.slash(alice, "leave"))
    for _ in range(19):
        await casino.click(alice, "Stand")
        await casino.click(alice, "Bet again")
    await casino.wait(120)
    yield "review", alice, private_message(await casino.click(alice, "Review"))
    for command in ("stats", "strategy", "history", "leaderboard", "rules"):
        with casino.patience(12):
            await casino.slash(alice, command)
        yield command, alice, None
    panel = private_message(await casino.admin("rules", channel=casino.channel))
    for handler, value in (("option", "blackjack_pays"), ("value", "6:5")):
        with casino.patience():
            await ada.select(panel, [value], custom_id=control(panel, f"rules-{handler}"))
    yield "admin panel", ada, panel
    await casino.admin("economy")
    yield "economy", ada, None


TABLES = (shared_table, solo_table, other_games)
