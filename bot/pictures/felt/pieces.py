"""The cards, chips and lettering that the felt is put together from."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.game.cards import RANKS, Card, rank, suit
from bot.game.chips import CHIP, Chips
from bot.pictures import card_backs
from bot.pictures.fonts import font

PAPER, BLACK, RED, GOLD = "#fffdf7", "#15171a", "#d3122c", "#ffd75e"
CARD_SHAPE = 1.36  # A card's height, in widths.
INDEX_SHARE = 0.46  # The share of a card's width that its rank and suit take.
SMALLEST_CARD = 32
TALLEST_STACK = 7
_SMOOTHING = 3  # Shapes are drawn this much larger, and then shrunk.
_CHIP_COLOURS = {
    5000: "#8a5a2b",
    1000: "#e8a317",
    500: "#7b3fb5",
    100: "#23262b",
    25: "#3fbf6a",
    5: "#d3122c",
    1: "#d9dde3",
}


@lru_cache(maxsize=256)
def lettering(
    text: str, size: int, widest: int, *, shrink_to: float = 0.75, tail: str = ""
) -> Image.Image:
    """A mask of the text. Text that is too wide is set smaller, then cut short before `tail`."""
    fitting = int(size * widest / max(1, font(size).getlength(text + tail)))
    size = size if fitting >= size else max(int(size * shrink_to), fitting - 1)
    while len(text) > 2 and font(size).getlength(text + tail) > widest:
        text = text[:-2] + "…"
    text += tail
    mask = Image.new("L", (int(font(size).getlength(text)) + 2, int(size * 1.2)))
    ImageDraw.Draw(mask).text((0, 0), text, 255, font(size))
    return mask


@lru_cache(maxsize=64)
def rounded(width: int, height: int, radius: int) -> Image.Image:
    """A mask of a box with smooth corners."""
    circle = Image.new("L", (2 * radius * _SMOOTHING,) * 2)
    ImageDraw.Draw(circle).ellipse((0, 0, circle.width - 1, circle.height - 1), 255)
    circle = circle.reduce(_SMOOTHING)
    mask = Image.new("L", (width, height), 255)
    for from_x, x in ((0, 0), (radius, width - radius)):
        for from_y, y in ((0, 0), (radius, height - radius)):
            mask.paste(circle.crop((from_x, from_y, from_x + radius, from_y + radius)), (x, y))
    return mask


@lru_cache(maxsize=128)
def card_face(card: Card, width: int) -> Image.Image:
    """Draw a card. Its rank and suit are at the left, which overlapping cards leave uncovered."""
    image = _blank_card(width)
    pen = ImageDraw.Draw(image)
    sign, ink = "♠♥♦♣"[suit(card)], RED if suit(card) in (1, 2) else BLACK
    index = lettering(RANKS[rank(card)], int(width * 0.46), width)
    index = index.resize((min(index.width, int(width * 0.4)), index.height))
    image.paste(ink, (int(width * 0.24 - index.width / 2), 1), index)
    pen.text((width * 0.23, width * 0.66), sign, ink, font(int(width * 0.38)), anchor="mm")
    pen.text((width * 0.67, image.height * 0.72), sign, ink, font(int(width * 0.66)), anchor="mm")
    image.putalpha(rounded(*image.size, width // 10))
    return image


@lru_cache(maxsize=32)
def card_back(design: str, width: int) -> Image.Image:
    """Draw a face-down card."""
    image, border = _blank_card(width), width // 14
    pattern = card_backs.draw(design, width - 2 * border, image.height - 2 * border)
    image.paste(pattern, (border, border), rounded(*pattern.size, 6))
    image.putalpha(rounded(*image.size, width // 10))
    return image


def fan(cards: Sequence[Card], backs: Sequence[str], widest_card: int, room: int) -> Image.Image:
    """Draw cards in a row, followed by face-down ones with these backs.

    They overlap if they must, then shrink, so that every rank stays in sight.
    """
    gaps = len(cards) + len(backs) - 1
    fitting = int(room / (1 + INDEX_SHARE * gaps))
    # Cards come in few sizes, so that the cache can hold them.
    width = min(widest_card, max(SMALLEST_CARD, fitting - fitting % 8))
    step = min(width + 6, (room - width) // max(1, gaps))
    row = Image.new("RGBA", (width + step * gaps, int(width * CARD_SHAPE)))
    pictures = [*(card_face(c, width) for c in cards), *(card_back(b, width) for b in backs)]
    for place, picture in enumerate(pictures):
        row.alpha_composite(picture, (place * step, 0))
    return row


def _blank_card(width: int) -> Image.Image:
    height = int(width * CARD_SHAPE)
    image = Image.new("RGB", (width, height), "#6c727a")
    image.paste(PAPER, (2, 2), rounded(width - 4, height - 4, width // 10 - 1))
    return image


def chips_for(stake: Chips) -> list[str]:
    """The colours of a stack of chips, from the bottom.

    A tall stack is cut short, as its amount is written too.
    """
    left, colours = stake // CHIP, list[str]()
    for value, colour in _CHIP_COLOURS.items():
        # A lone chip makes no stack, so the largest is changed for smaller ones.
        count = left // value if colours or left >= 2 * value or value == 1 else 0
        colours += [colour] * min(count, TALLEST_STACK)
        left -= count * value
    return colours[:TALLEST_STACK]


@cache
def chip(colour: str, width: int) -> Image.Image:
    """Draw one chip, seen from a little above."""
    wide = width * _SMOOTHING
    top, thick = wide // 2, wide // 6
    image = Image.new("RGBA", (wide, top + thick))
    pen = ImageDraw.Draw(image)
    for drop in range(thick, -1, -1):
        box = (0, drop, wide - 1, drop + top - 1)
        pen.ellipse(box, "#00000090" if drop > thick - 4 else colour)
        for angle in range(15, 360, 60) if drop <= thick - 4 else ():
            pen.arc(box, angle, angle + 24, PAPER, wide // 14)
    pen.ellipse((0, 0, wide - 1, top - 1), outline="#00000070", width=_SMOOTHING)
    pen.ellipse((wide * 0.24, top * 0.24, wide * 0.76, top * 0.76), colour, PAPER, _SMOOTHING)
    return image.reduce(_SMOOTHING)
