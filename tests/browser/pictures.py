"""Photographs the real bot on SimCord.

python -m tests.browser.pictures          redraws the README's pictures
python -m tests.browser.pictures FOLDER   writes every state there, at phone and desktop widths
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import simcord

from bot.client import BlackjackBot
from tests.browser.camera import DESKTOP, PHONE, browser, photograph, side_by_side
from tests.support.cards import Stacker
from tests.support.casino import Casino, control, private_message

DOCS = Path(__file__).parents[2] / "docs/pictures"
README = {"table": ("split", "hint", "results"), "modes": ("pontoon", "home game", "statistics")}


async def scenes(casino, stack):
    """Plays through every state, yielding its name and who is looking."""
    alice, bob, carol, ada = casino.alice, casino.bob, casino.carol, casino.ada
    onlooker = casino.member("Onlooker")
    await casino.slash(alice, "play")
    yield "new table", onlooker
    for who, bet in ((alice, 100), (bob, 50), (carol, 20)):
        await casino.bet_by_form(who, bet)
    yield "betting", onlooker
    stack("8S 6H AD AC 8D 5H KD 7C 3S 10S 10H 9C")
    await casino.wait(15)
    await casino.click(bob, "No insurance")
    yield "insurance", onlooker
    for who, label in ((alice, "No insurance"), (carol, "No insurance"), (alice, "Split")):
        await casino.click(who, label)
    yield "split", onlooker
    await casino.click(alice, "Hint")
    yield "hint", alice
    for who, label in ((alice, "Hit"), (alice, "Stand"), (bob, "Double")):
        await casino.click(who, label)
    yield "results", onlooker
    await casino.click(alice, "Review")
    yield "review", alice

    stack("10S 6H 9D KC 8S")
    table = await casino.solo(carol, 100)
    yield "solo", carol
    await casino.tap(carol, table, "Stand")
    yield "solo result", carol
    await casino.tap(carol, table, "Share")
    yield "shared round", onlooker

    crowd = [
        alice,
        bob,
        carol,
        *map(casino.member, ("Dmitri", "Eun-ji", "Farah", "Gustavo the Great")),
    ]
    stack("10S 9H 5D AS QH 4C 7S 6C 7D 3H 6S 6H JD 10C 7H KC KS 9D 2H 8D")
    await casino.wait(60)
    await casino.deal(*crowd, bet=250)
    for who, label in ((alice, "Stand"), (bob, "Hit"), (carol, "Double")):
        await casino.click(who, label)
    offer = private_message(await casino.play(ada, 40))
    yield "full table", ada
    await casino.tap(ada, offer, "Wait for a seat")
    yield "in line", ada
    yield "seven seats", onlooker
    await casino.click(crowd[3], "Leave")
    yield "leaving", crowd[3]
    await casino.wait(122)
    yield "seven results", onlooker
    await casino.wait(60)
    await casino.slash(alice, "leaderboard")
    yield "leaderboard", alice

    await casino.admin("preset", name="pontoon")
    await casino.set(turns="together")
    await casino.wait(60)
    stack("2S 10H KC 3D 6H 9C 4S 2H 5D")
    await casino.deal(alice, bob)
    for label in ("Buy", "Twist", "Twist"):
        await casino.click(alice, label)
    yield "pontoon", onlooker
    await casino.wait(100)

    await casino.slash(alice, "home start", dealer=alice, rounds=2)
    for who in (bob, carol):
        await casino.click(who, "Join")
    yield "lobby", onlooker
    await casino.click(alice, "Begin")
    stack("10S AH 9C 7D KH 10C")
    for who in (bob, carol):
        await casino.bet_by_form(who, 100)
    await casino.click(bob, "Stand")
    yield "home game", onlooker
    await casino.slash(alice, "home end")
    yield "standings", onlooker

    panel = private_message(await casino.admin("rules", channel=casino.channel))
    for handler, value in (("preset", "classic"), ("option", "blackjack_pays"), ("value", "6:5")):
        with casino.patience():
            await ada.select(panel, [value], custom_id=control(panel, f"rules-{handler}"))
    yield "admin panel", ada
    await casino.admin("economy")
    yield "economy", ada

    wins, losses = "10S 9H 10D 8C", "10S 10H 7D 9C"
    stack(*(wins if letter == "w" else losses for letter in "wllwwwlwllllwwlwwwlw"))
    await casino.deal(alice)
    for _ in range(19):
        await casino.click(alice, "Stand")
        await casino.click(alice, "Bet again")
    await casino.wait(120)
    for name, command in (
        ("statistics", "stats"),
        ("strategy", "strategy"),
        ("history", "history"),
    ):
        with casino.patience(12):
            await casino.slash(alice, command)
        yield name, alice


async def take(wanted, widths, scale):
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        path = Path(folder) / "pictures.db"
        async with (
            browser() as chromium,
            simcord.run(BlackjackBot(path), shard_count=1, settle_timeout=2) as env,
        ):
            env.backend.bot_user.name = "Blackjack"
            casino = Casino(env, path)
            try:
                return {
                    (name, width): await photograph(chromium, casino, viewer, width, scale)
                    async for name, viewer in scenes(casino, Stacker(patch))
                    for width in widths
                    if wanted(name)
                }
            finally:
                await casino.stop()


async def main(folder=None):
    if folder:
        shots = await take(lambda _: True, (PHONE, DESKTOP), 1)
        for width, columns in ((PHONE, 4), (DESKTOP, 2)):
            pictures = [picture for (_, each), picture in shots.items() if each == width]
            for start in range(0, len(pictures), 8):
                sheet = side_by_side(pictures[start : start + 8], columns)
                sheet.save(Path(folder) / f"{width}-{start // 8}.png")
        return
    shots = await take(lambda name: any(name in row for row in README.values()), (PHONE,), 2)
    for file, names in README.items():
        sheet = side_by_side([shots[name, PHONE] for name in names])
        sheet.quantize(256).save(DOCS / f"{file}.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
