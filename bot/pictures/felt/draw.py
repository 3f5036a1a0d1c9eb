"""Lays a scene out: the dealer at the top, and the hands in a grid below."""

import io
from typing import NamedTuple

from PIL import Image

from bot.pictures.felt import pieces
from bot.pictures.felt.pieces import CARD_SHAPE, GOLD, PAPER
from bot.pictures.fonts import writable
from bot.pictures.labels import Mood, Scene, Spot

WIDTH, MARGIN = 640, 18  # A phone shows it at about two fifths of this.
MOTTO_HEIGHT = 44
INDEX_SHARE = 0.46  # Of a card's width, that its rank and suit take.
SMALLEST_CARD = 32
_INKS = {Mood.WAITING: PAPER, Mood.TO_PLAY: GOLD, Mood.WON: "#a8ffb9", Mood.LOST: "#ffb0a8"}
_SHADE, _MOTTO_INK = "#08301d", "#8cc79f"


class Grid(NamedTuple):
    columns: int
    card: int  # Its width.
    text: int

    @property
    def width(self) -> int:
        return (WIDTH - 2 * MARGIN) // self.columns

    @property
    def height(self) -> int:
        return int(self.text * 1.4 + self.card * CARD_SHAPE) + 22


def draw(scene: Scene) -> bytes:
    count = len(scene.hands)
    grid = Grid(1, 140, 40) if count == 1 else Grid(2, 92, 32) if count <= 8 else Grid(3, 64, 26)
    rows = [scene.hands[start : start + grid.columns] for start in range(0, count, grid.columns)]
    top = MARGIN + grid.height + MOTTO_HEIGHT
    image = pieces.cloth(WIDTH, top + len(rows) * grid.height + MARGIN).convert("RGB")
    _draw_dealer(image, scene.dealer, grid)
    motto = pieces.lettering(scene.motto, 26, WIDTH - 4 * MARGIN)
    image.paste(_MOTTO_INK, ((WIDTH - motto.width) // 2, top - MOTTO_HEIGHT + 2), motto)
    for number, row in enumerate(rows):
        left = (WIDTH - len(row) * grid.width) // 2
        for column, spot in enumerate(row):
            _draw_hand(image, spot, grid, left + column * grid.width, top + number * grid.height)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85, subsampling=0)  # A PNG takes several times as long.
    return file.getvalue()


def _draw_dealer(image: Image.Image, spot: Spot, grid: Grid) -> None:
    room = WIDTH - 4 * MARGIN
    heading = _name(spot, grid.text, room // 2).width
    if spot.total:
        heading += pieces.lettering(spot.total, grid.text, room // 2).width + 40
    _draw_heading(image, spot, grid, (WIDTH - heading) // 2, MARGIN + 6, heading, room // 2)
    fan = _fan(spot, grid, room)
    image.paste(fan, ((WIDTH - fan.width) // 2, MARGIN + 6 + int(grid.text * 1.4)), fan)


def _draw_hand(image: Image.Image, spot: Spot, grid: Grid, x: int, y: int) -> None:
    if spot.mood is Mood.TO_PLAY and grid.columns > 1:
        image.paste(GOLD, (x, y), pieces.rounded(grid.width, grid.height, 18))
        image.paste("#0d5531", (x + 4, y + 4), pieces.rounded(grid.width - 8, grid.height - 8, 14))
    left, room, stack_width = x + 14, grid.width - 28, int(grid.card * 0.95)
    _draw_heading(image, spot, grid, left, y + 8, room, room // 2)
    cards_top = y + 8 + int(grid.text * 1.4)
    fan = _fan(spot, grid, room - stack_width - 4)
    image.paste(fan, (left, cards_top), fan)
    amount = pieces.lettering(spot.amount, grid.text, stack_width + 8, shrink_to=0.3)
    middle, foot = left + room - stack_width // 2, cards_top + int(grid.card * CARD_SHAPE)
    image.paste(_INKS[spot.mood], (middle - amount.width // 2, foot - amount.height + 4), amount)
    for level, colour in enumerate(pieces.chips_for(spot.stake)):
        chip = pieces.chip(colour, int(grid.card * 0.62))
        rise = amount.height + chip.height + level * (chip.width // 7)
        image.paste(chip, (middle - chip.width // 2, foot - rise + 2), chip)


def _draw_heading(
    image: Image.Image, spot: Spot, grid: Grid, x: int, y: int, room: int, total_room: int
) -> None:
    """The name at the left, and the total at the right."""
    if spot.total:
        total = pieces.lettering(spot.total, grid.text, total_room)
        width, height = total.width + 20, int(grid.text * 1.25)
        image.paste(_SHADE, (x + room - width, y), pieces.rounded(width, height, 12))
        image.paste(PAPER, (x + room - width + 11, y + (height - total.height) // 2), total)
        room -= width + 6
    ink = GOLD if spot.mood is Mood.TO_PLAY else PAPER
    image.paste(ink, (x, y + 1), _name(spot, grid.text, room))


def _name(spot: Spot, size: int, widest: int) -> Image.Image:
    name = writable(spot.name)
    if not any(map(str.isalnum, name)):
        return pieces.lettering(spot.other_name, size, widest)
    return pieces.lettering(name, size, widest, tail=spot.tag)


def _fan(spot: Spot, grid: Grid, room: int) -> Image.Image:
    """Cards overlap when they must, and then shrink, so that every rank stays in sight."""
    cards = [*spot.cards, *[None] * spot.face_down]
    fitting = int(room / (1 + INDEX_SHARE * (len(cards) - 1)))
    width = min(grid.card, max(SMALLEST_CARD, fitting - fitting % 8))  # Few sizes, to be kept.
    step = min(width + 6, (room - width) // max(1, len(cards) - 1))
    fan = Image.new("RGBA", (width + step * (len(cards) - 1), int(width * CARD_SHAPE)))
    for place, card in enumerate(cards):
        fan.alpha_composite(pieces.card_face(card, width), (place * step, 0))
    return fan
