"""The felt draws whatever a table can hold."""

import io

import pytest
from PIL import Image

from bot.pictures.felt.draw import WIDTH, draw
from bot.pictures.fonts import writable
from bot.pictures.labels import MOST_HANDS_ON_THE_FELT, FeltHand, Mood, Scene


def scene(hands, cards, name="Alice"):
    spot = FeltHand(
        name=name,
        other_name="Seat 1",
        cards=tuple(range(cards)),
        total="soft 17",
        stake=10**11,
        amount="+1,000,000,000",
        mood=Mood.TO_PLAY,
    )
    return Scene(dealer=spot, motto="Blackjack pays 3:2", hands=(spot,) * hands)


@pytest.mark.parametrize("hands", [1, 2, 8, MOST_HANDS_ON_THE_FELT])
@pytest.mark.parametrize("cards", [1, 5, 21])
def test_it_is_no_taller_than_a_phone_shows_whole(hands, cards):
    picture = Image.open(io.BytesIO(draw(scene(hands, cards, "W" * 32))))
    assert picture.width == WIDTH
    assert picture.height < 1.7 * WIDTH


@pytest.mark.parametrize("name", ["은지", "שרה", "\U0001f9d9"])
def test_a_name_that_the_font_cannot_write_gives_way_to_a_label(name):
    assert draw(scene(1, 2, name)) == draw(scene(1, 2, "Seat 1")) != draw(scene(1, 2, "Zoë Дми"))
    assert writable(f"Dana {name}") == "Dana"
