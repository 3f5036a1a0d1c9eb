"""The further games and side bets, for `pictures`."""

from tests.support.casino import private_message


async def more_games(casino, stack):
    alice, bob, carol = casino.alice, casino.bob, casino.carol

    async def answer(message, label):
        with casino.patience(12):
            return private_message(await casino.tap(alice, message, label))

    async def the_game():
        guide = private_message(await casino.slash(alice, "help"))
        await casino.tap(alice, guide, "The game")
        return guide

    stack("9H 8S 2D 10S 9D 9S KC 10C")
    for who in (alice, bob, carol):
        await casino.play(who, 100)
        bets = {"amount": "100", "pairs": "10", "three_card": "5"}
        await who.submit_modal(await casino.click(who, "Bet…"), bets)
    yield "side bets placed", alice, casino.table()
    await casino.wait(16)
    yield "side bets dealt", alice, casino.table()
    for who in (alice, bob, carol):
        await casino.click(who, "Stand")
    yield "side bets paid", alice, casino.table()
    guide = await the_game()
    await casino.tap(alice, guide, "Side bets")
    yield "side bets' help", alice, guide

    for preset, cards, moves in (
        ("spanish", "7S KH 7D 9C 4S 2S 6S 8S", ("Split", "Double", "Forfeit", "Hit")),
        ("free-bet", "5S 6H 5D 10C 6S 9S KD 6D", ("Free Split", "Free Double", "Stand")),
        ("double-exposure", "10S 10H 9D 9C 2S", ("Hit",)),
    ):
        await casino.admin("preset", name=preset)
        yield f"{preset}: help", alice, await the_game()
        stack(cards)
        table = await casino.solo(alice, 100)
        for move in moves:
            if move in (moves[0], moves[-1], "Forfeit"):
                yield f"{preset}: before {move}", alice, table
            if move == moves[-1]:
                yield f"{preset}: hint", alice, await answer(table, "Hint")
            await casino.tap(alice, table, move)
        yield f"{preset}: result", alice, table
