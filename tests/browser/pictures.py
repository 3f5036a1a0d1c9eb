"""Photographs the real bot on SimCord.

python -m tests.browser.pictures                       redraws the manual's pictures
python -m tests.browser.pictures FOLDER [WIDTH] [LOOK]  writes every state there, in each look
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import simcord
from PIL import Image

from bot.client import BlackjackBot
from bot.features.onboarding import welcome
from bot.session import reveal
from tests.browser.admin_scenes import admin
from tests.browser.camera import BACKGROUND, PHONE, browser, photograph, side_by_side
from tests.browser.drill_scenes import coaching, drills
from tests.browser.game_scenes import more_games
from tests.browser.hands_scenes import three_hands, three_plain_hands
from tests.browser.practice_scenes import practice_table
from tests.browser.reward_scenes import profile_and_shop, two_days
from tests.browser.scenes import (
    TABLES,
    other_games,
    private_replies,
    shared_table,
    solo_table,
    winning_round,
)
from tests.browser.tournament_scenes import tournament
from tests.support.cards import Stacker
from tests.support.casino import Casino, fit_pauses_to_simcord

DOCS = Path(__file__).parents[2] / "docs/pictures"
ROUND = {"dealt": 2000, "hit": 1600, "hole card": 1000, "win": 3500}  # Milliseconds.


async def take(chromium, scenes, look, width=PHONE, scale=1, wanted=None):
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        path = Path(folder) / "pictures.db"
        fit_pauses_to_simcord(patch)
        patch.setattr(welcome, "is_recent", lambda *_: False)
        # A photograph takes real time, which must not hurry a reveal on.
        if scenes in (solo_table, winning_round):
            patch.setattr(reveal, "STEP_SECONDS", 20)
        async with simcord.run(BlackjackBot(path), shard_count=1, settle_timeout=3) as env:
            env.backend.bot_user.name = "Blackjack"
            casino = Casino(env, path)
            try:
                await casino.admin("set", rule="look", value=look)
                return {
                    name: await photograph(chromium, casino, viewer, message, width, scale)
                    async for name, viewer, message in scenes(casino, Stacker(patch))
                    if wanted is None or name in wanted
                }
            finally:
                await casino.stop()


async def every_state(chromium, folder, width=PHONE, *looks):
    columns = 4 if int(width) < 500 else 3
    for look in looks or ("cards", "felt", "words"):
        for scenes in (
            *TABLES,
            more_games,
            three_hands,
            two_days,
            profile_and_shop,
            practice_table,
            *([private_replies, admin, tournament, drills, coaching] if look == "cards" else []),
        ):
            shots = await take(chromium, scenes, look, int(width))
            sheet = side_by_side(list(shots.values()), columns + (len(shots) > 8))
            sheet.save(Path(folder) / f"{width}-{look}-{scenes.__name__}.png")
            print(look, {name: shot.height for name, shot in shots.items()}, flush=True)


async def for_the_manual(chromium):
    async def shots(scenes, look, *names):
        return list((await take(chromium, scenes, look, scale=2, wanted=names)).values())

    (hands,) = await shots(three_plain_hands, "cards", "third hand")
    friends, results = await shots(shared_table, "cards", "three seats", "results")
    (felt,) = await shots(shared_table, "felt", "split")
    (daily,) = await shots(two_days, "cards", "second daily")
    shop, profile = await shots(profile_and_shop, "cards", "shop", "shared")
    chart, hint = await shots(coaching, "cards", "chart", "hint")
    (drill,) = await shots(drills, "cards", "answered")
    sheets = {
        "highlights": [hands, felt, profile, drill],
        "table": [friends, results, felt],
        "rewards": [daily, shop, profile],
        "coaching": [hint, drill, chart],
        "modes": await shots(other_games, "cards", "pontoon", "home game"),
    }
    for file, pictures in sheets.items():
        side_by_side(pictures).quantize(256).save(DOCS / f"{file}.png", optimize=True)
    steps = await shots(winning_round, "cards", *ROUND)
    frames = [Image.new("RGB", max(step.size for step in steps), BACKGROUND) for _ in steps]
    for frame, step in zip(frames, steps, strict=True):
        frame.paste(step)
    first, *rest = frames
    first.save(
        DOCS / "round.gif", save_all=True, append_images=rest, duration=[*ROUND.values()], loop=0
    )


async def main(*arguments):
    async with browser() as chromium:
        await (every_state(chromium, *arguments) if arguments else for_the_manual(chromium))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
