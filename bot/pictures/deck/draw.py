"""Draws the deck: `python -m bot.pictures.deck.draw`.

An emoji is about 20 pixels high, so a card is one large rank and one suit on a near-square tile.
"""

import math
from pathlib import Path

from PIL import Image, ImageDraw

from bot.game.cards import ALL_CARDS, CODES, RANKS, rank, suit
from bot.pictures import card_backs
from bot.pictures.felt.pieces import rounded
from bot.pictures.fonts import font

SIZE, SCALE = 128, 4  # Drawn large and then shrunk, for smooth edges.
PAPER, EDGE, BLACK, RED = "#ffffff", "#7d838c", "#15171a", "#d3122c"
# Where a rank starts, its width and its height, each as large as leaves the suit clear.
USUAL_RANK_BOX = (14, 55, 76)
RANK_BOXES = {"A": (10, 62, 72), "10": (12, 88, 60), "J": (20, 36, 84), "Q": (11, 60, 82)}

Outline = list[tuple[float, float]]  # In a square from -1 to 1, with y downward.


def _circle(x: float, y: float, radius: float) -> Outline:
    turns = (math.tau * step / 60 for step in range(60))
    return [(x + radius * math.cos(t), y + radius * math.sin(t)) for t in turns]


_HEART = [
    _circle(-0.48, -0.42, 0.52),
    _circle(0.48, -0.42, 0.52),
    [(-0.89, -0.1), (0, -0.4), (0.89, -0.1), (0, 1)],
]
_STEM: Outline = [(-0.08, 0), (0.08, 0), (0.14, 0.6), (0.4, 1), (-0.4, 1), (-0.14, 0.6)]
_SPADE = [*([(x * 0.95, -y * 0.85 - 0.17) for x, y in part] for part in _HEART), _STEM]
_DIAMOND: list[Outline] = [[(0, -1.05), (0.85, 0), (0, 1.05), (-0.85, 0)]]
_CLUB = [_circle(0, -0.56, 0.44), _circle(-0.56, 0.2, 0.44), _circle(0.56, 0.2, 0.44)]
SUITS = (
    (_SPADE, BLACK),
    (_HEART, RED),
    (_DIAMOND, RED),
    ([*_CLUB, _circle(0, 0, 0.24), _STEM], BLACK),
)


def face(card: int) -> Image.Image:
    """Draw a card's face, at `SCALE` times its final size."""
    image, pen = _tile()
    outlines, colour = SUITS[suit(card)]
    _fill(pen, outlines, colour, x=94, y=96, radius=25)
    text = RANKS[rank(card)]
    lettering = font(90 * SCALE)
    left, top, right, bottom = lettering.getbbox(text)
    glyph = Image.new("L", (int(right - left), int(bottom - top)))
    ImageDraw.Draw(glyph).text((-left, -top), text, 255, lettering)
    x, width, height = RANK_BOXES.get(text, USUAL_RANK_BOX)
    glyph = glyph.resize((width * SCALE, height * SCALE), Image.Resampling.LANCZOS)
    image.paste(colour, (x * SCALE, 12 * SCALE), glyph)
    return image


def back(design: str) -> Image.Image:
    """Draw the back of a card, at `SCALE` times its final size."""
    image, _ = _tile()
    pattern = card_backs.draw(design, 106 * SCALE, 110 * SCALE)
    image.paste(pattern, (11 * SCALE, 9 * SCALE), rounded(*pattern.size, 10 * SCALE))
    return image


def main() -> None:
    """Save every card, and every back, as a PNG file beside this module."""
    images = {CODES[card]: face(card) for card in ALL_CARDS} | {"back": back("")}
    images |= {f"back-{design}": back(design) for design in card_backs.DESIGNS}
    for name, image in images.items():
        small = image.resize((SIZE, SIZE), Image.Resampling.LANCZOS)
        small.quantize(64).save(Path(__file__).with_name(f"{name}.png"), optimize=True)


def _tile() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (SIZE * SCALE,) * 2)
    pen = ImageDraw.Draw(image)
    # The grey edge is what shows on a light theme.
    pen.rounded_rectangle([n * SCALE for n in (2, 0, 126, 128)], 18 * SCALE, PAPER, EDGE, 4 * SCALE)
    return image, pen


def _fill(
    pen: ImageDraw.ImageDraw, outlines: list[Outline], colour: str, x: int, y: int, radius: int
) -> None:
    for outline in outlines:
        points = [((x + dx * radius) * SCALE, (y + dy * radius) * SCALE) for dx, dy in outline]
        pen.polygon(points, colour)


if __name__ == "__main__":
    main()
