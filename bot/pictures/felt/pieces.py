"""The cards, chips, cloth and lettering that the felt is put together from."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageOps

from bot.game.cards import RANKS, Card, rank, suit
from bot.game.chips import CHIP, Chips
from bot.pictures.fonts import font

PAPER, BLACK, RED, BLUE, GOLD = "#fffdf7", "#15171a", "#d3122c", "#2748a8", "#ffd75e"
CLOTH_LIT, CLOTH_SHADED, RAIL = "#1b7f4b", "#0a3f26", "#3b2416"
CARD_SHAPE = 1.36  # A card's height, in widths.
TALLEST_STACK = 7
_SHADES = 224  # How many shades of green the cloth has.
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


@lru_cache(maxsize=4)
def cloth(width: int, height: int) -> Image.Image:
    """The table's cloth and rail.

    It uses a palette, which takes a quarter of the memory. The palette runs from the lit centre to
    the rail.
    """
    light = Image.radial_gradient("L").point(lambda level: level * _SHADES // 256)
    table = Image.new("L", (width, height), 255)
    green = light.resize(table.size, Image.Resampling.BILINEAR).crop((8, 8, width - 8, height - 8))
    table.paste(green, (8, 8), rounded(*green.size, 22))
    levels = Image.frombytes("L", (256, 1), bytes(range(256)))
    colours = ImageOps.colorize(levels, CLOTH_LIT, RAIL, mid=CLOTH_SHADED, midpoint=_SHADES)
    table.putpalette(colours.tobytes())
    return table


@lru_cache(maxsize=128)
def card_face(card: Card | None, width: int) -> Image.Image:
    """Draw a card, or its back for None.

    The rank and suit are at the left, which overlapping cards leave uncovered.
    """
    height, corner = int(width * CARD_SHAPE), width // 10
    image = Image.new("RGB", (width, height), "#6c727a")
    image.paste(PAPER, (2, 2), rounded(width - 4, height - 4, corner - 1))
    pen = ImageDraw.Draw(image)
    if card is None:
        image.paste(BLUE, (corner, corner), rounded(width - 2 * corner, height - 2 * corner, 6))
        for size, colour in ((0.8, PAPER), (0.58, BLUE), (0.3, PAPER)):
            pen.text((width / 2, height / 2), "♦", colour, font(int(width * size)), anchor="mm")
    else:
        sign, ink = "♠♥♦♣"[suit(card)], RED if suit(card) in (1, 2) else BLACK
        index = lettering(RANKS[rank(card)], int(width * 0.46), width)
        index = index.resize((min(index.width, int(width * 0.4)), index.height))
        image.paste(ink, (int(width * 0.24 - index.width / 2), 1), index)
        pen.text((width * 0.23, width * 0.66), sign, ink, font(int(width * 0.38)), anchor="mm")
        pen.text((width * 0.67, height * 0.72), sign, ink, font(int(width * 0.66)), anchor="mm")
    image.putalpha(rounded(width, height, corner))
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
