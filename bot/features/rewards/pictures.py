"""Draws a profile and the shop's window. A phone shows them at about two fifths of this size."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.features.rewards.labels import Exhibit, Figure, Medal, ProfileCard
from bot.pictures.felt import cloths
from bot.pictures.felt.cloths import Cloth
from bot.pictures.felt.draw import as_jpeg
from bot.pictures.felt.pieces import GOLD, PAPER, card_back, fan, lettering, rounded
from bot.pictures.fonts import font, writable

WIDTH, MARGIN, GAP = 760, 32, 14
ROOM = WIDTH - 2 * MARGIN
_BADGE = 176
_MEDAL, _MEDALS_IN_A_ROW = 52, 11
_SMOOTHING = 3  # Round shapes are drawn this much larger, and then shrunk.
# From each level on, the badge is a chip of a higher value.
_BADGE_COLOURS = {50: "#b8860b", 30: "#7b3fb5", 20: "#23262b", 10: "#178a46", 5: "#2748a8"}
_FIRST_BADGE_COLOUR = "#d3122c"


def draw_profile(card: ProfileCard) -> bytes:
    """Draw a profile on its owner's felt, as a JPEG."""
    cloth = cloths.design_of(card.felt)
    medal_rows = math.ceil(len(card.medals) / _MEDALS_IN_A_ROW)
    image = cloths.draw(cloth, WIDTH, 620 + medal_rows * (_MEDAL + 8)).copy()
    _draw_header(image, cloth, card)

    top, height, narrow = 226, 238, 236
    wide = ROOM - narrow - GAP
    _panel(image, cloth, MARGIN, top, wide, height)
    _write(image, card.best_hand_caption, 26, cloth.ink, MARGIN + 20, top + 12, wide - 40)
    backs = [] if card.best_hand else [card.card_back] * 2
    cards = fan(card.best_hand, backs, 120, wide - 40)
    at = MARGIN + (wide - cards.width) // 2, top + 40 + (height - 46 - cards.height) // 2
    image.paste(cards, at, cards)
    half = (height - GAP) // 2
    for row, figure in enumerate(card.figures):
        _draw_figure(image, cloth, figure, MARGIN + wide + GAP, top + row * (half + GAP), narrow)

    _draw_achievements(image, cloth, card, top + height + GAP)
    return as_jpeg(image)


def draw_shop_window(backs: Sequence[Exhibit], felts: Sequence[Exhibit]) -> bytes:
    """Draw a row of card backs above a row of felts, as a JPEG."""
    image = Image.new("RGB", (WIDTH, 500), "#17141f")
    rows = (
        [(card_back(each.design, 132), each.name) for each in backs],
        [(_swatch(each.design), each.name) for each in felts],
    )
    for top, row in zip((22, 264), rows, strict=True):
        step = (WIDTH - 24) // len(row)
        for column, (picture, name) in enumerate(row):
            middle = 12 + column * step + step // 2
            image.paste(picture, (middle - picture.width // 2, top), picture)
            label = lettering(name, 25, step - 4, shrink_to=0.6)
            image.paste(PAPER, (middle - label.width // 2, top + picture.height + 10), label)
    return as_jpeg(image)


def _swatch(design: str) -> Image.Image:
    swatch = cloths.draw(cloths.design_of(design), 198, 268).resize((132, 179))
    swatch.putalpha(rounded(*swatch.size, 16))
    return swatch


def _draw_header(image: Image.Image, cloth: Cloth, card: ProfileCard) -> None:
    badge = _badge(card.level)
    image.paste(badge, (MARGIN, MARGIN), badge)
    left = MARGIN + _BADGE + 24
    room, name = WIDTH - MARGIN - left, writable(card.name)
    _write(
        image, name if any(map(str.isalnum, name)) else card.other_name, 56, PAPER, left, 34, room
    )
    _write(image, card.title, 38, GOLD, left, 100, room)
    bar_top, bar_height = 160, 40
    _panel(image, cloth, left, bar_top, room, bar_height)
    if card.level_share:
        filled = max(bar_height, int(room * card.level_share))
        image.paste("#b9821a", (left, bar_top), rounded(filled, bar_height, 18))
    text = lettering(card.experience, 26, room - 20)
    image.paste(PAPER, (left + (room - text.width) // 2, bar_top + 5), text)


def _badge(level: Figure) -> Image.Image:
    """A casino chip, seen from above, with the level on it."""
    reached = (colour for at, colour in _BADGE_COLOURS.items() if int(level.value) >= at)
    colour, size = next(reached, _FIRST_BADGE_COLOUR), _BADGE * _SMOOTHING
    image, centre = Image.new("RGBA", (size, size)), (size / 2, size / 2)
    pen = ImageDraw.Draw(image)
    pen.circle(centre, size / 2 - 1, colour)
    for angle in range(-10, 350, 45):
        pen.arc((0, 0, size - 1, size - 1), angle, angle + 20, PAPER, size // 11)
    pen.circle(centre, size / 2 - 1, None, PAPER, _SMOOTHING)
    pen.circle(centre, size * 0.37, None, GOLD, 2 * _SMOOTHING)
    image = image.reduce(_SMOOTHING)
    for text, letters, room, top in ((level.caption, 22, 84, 42), (level.value, 68, 104, 62)):
        mask = lettering(text, letters, room, shrink_to=0.5)
        image.paste(PAPER, ((_BADGE - mask.width) // 2 + 1, top), mask)
    return image


def _draw_figure(
    image: Image.Image, cloth: Cloth, figure: Figure, x: int, y: int, width: int
) -> None:
    _panel(image, cloth, x, y, width, 112)
    _write(image, figure.caption, 26, cloth.ink, x + 20, y + 12, width - 32)
    _write(image, figure.value, 56, PAPER, x + 20, y + 42, width - 32)


def _draw_achievements(image: Image.Image, cloth: Cloth, card: ProfileCard, top: int) -> None:
    left, room = MARGIN + 20, ROOM - 40
    _panel(image, cloth, MARGIN, top, ROOM, image.height - MARGIN - top)
    count = lettering(card.achievements.value, 26, room // 3)
    image.paste(PAPER, (left + room - count.width, top + 12), count)
    _write(image, card.achievements.caption, 26, cloth.ink, left, top + 12, room - count.width)
    step = (room - _MEDAL) / (_MEDALS_IN_A_ROW - 1)
    for number, medal in enumerate(card.medals):
        row, column = divmod(number, _MEDALS_IN_A_ROW)
        picture = _medal(medal)
        image.paste(picture, (left + int(column * step), top + 54 + row * (_MEDAL + 8)), picture)
    _write(image, card.latest, 26, GOLD, left, image.height - MARGIN - 46, room)


def _medal(medal: Medal) -> Image.Image:
    """A coloured medal with a gold rim, or a faint outline of one that is not earned yet."""
    size = _MEDAL * _SMOOTHING
    image, centre = Image.new("RGBA", (size, size)), (size / 2, size / 2)
    pen = ImageDraw.Draw(image)
    fill, rim, ink = (medal.colour, GOLD, PAPER) if medal.is_earned else (None, *["#ffffff38"] * 2)
    pen.circle(centre, size / 2 - 1, fill, rim, 3 * _SMOOTHING if medal.is_earned else _SMOOTHING)
    letters = font(size * 3 // 5 if len(medal.sign) == 1 else size * 9 // 20)
    left, top, right, bottom = letters.getbbox(medal.sign)
    pen.text(((size - left - right) / 2, (size - top - bottom) / 2), medal.sign, ink, letters)
    return image.reduce(_SMOOTHING)


def _panel(image: Image.Image, cloth: Cloth, x: int, y: int, width: int, height: int) -> None:
    """Darken a box, through which the cloth still shows."""
    image.paste(cloth.dark, (x, y), rounded(width, height, 18).point(lambda level: level * 3 // 4))


def _write(image: Image.Image, text: str, size: int, ink: str, x: int, y: int, room: int) -> None:
    image.paste(ink, (x, y), lettering(text, size, room, shrink_to=0.6))
