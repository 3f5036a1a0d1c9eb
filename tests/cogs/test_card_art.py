import re

import pytest

from bot.pictures.card_backs import DESIGNS
from bot.scheduler import LASTING_WAITS
from bot.ui.discord.emojis import pictures

pytestmark = pytest.mark.card_art


async def test_cards_are_emojis_and_the_hole_card_is_the_back(casino, stack):
    stack("10S 9H 2D QC")
    await casino.deal(casino.alice)
    assert re.findall(r"<:(\w+):", casino.text()) == [
        "9_of_hearts",
        "face_down_card",
        "10_of_spades",
        "2_of_diamonds",
    ]


async def test_an_upload_picks_up_where_it_stopped_with_text_cards_meanwhile(casino, stack):
    stack("2S 9H 2D QC 2H", "2S 9H 2D QC")
    uploaded = casino.env.backend.application_emojis
    for emoji_id in list(uploaded)[-3:]:
        del uploaded[emoji_id]
    casino.env.inject_error("POST", "*/emojis", status=403)
    await casino.restart()
    await casino.deal(casino.alice)
    assert "`2♠`" in casino.text()
    await casino.wait(20)
    await casino.click(casino.alice, "Hit")
    await casino.wait(LASTING_WAITS[0] - 20)
    await casino.click(casino.alice, "Bet again")
    assert "<:2_of_spades:" in casino.text()
    assert sorted(emoji.name for emoji in uploaded.values()) == sorted(pictures())


def test_the_pictures_meet_discords_limits():
    assert len(pictures()) == len(set(pictures().values())) == 53 + len(DESIGNS)
    for name, image in pictures().items():
        assert re.fullmatch(r"\w{2,32}", name)
        assert len(image) < 256 * 1024


async def test_one_rejected_picture_is_logged_and_holds_up_no_other(casino, caplog):
    uploaded = casino.env.backend.application_emojis
    uploaded.clear()
    casino.env.inject_error("POST", "*/emojis", status=400, code=50035)
    await casino.restart()
    assert len(uploaded) == len(pictures()) - 1
    assert "50035" in caplog.text
    await casino.wait(LASTING_WAITS[0])
    assert len(uploaded) == len(pictures())
