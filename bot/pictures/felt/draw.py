"""Lays a scene out: the dealer at the top, and the hands in a grid below."""

import io
from typing import NamedTuple

from PIL import Image

from bot.pictures.felt import cloths, pieces
from bot.pictures.felt.cloths import Cloth
from bot.pictures.felt.pieces import CARD_SHAPE, GOLD, PAPER
from bot.pictures.fonts import writable
from bot.pictures.labels import FeltHand, Mood, Scene

WIDTH, MARGIN = 640, 18  # A phone shows it at about two fifths of this.
MOTTO_HEIGHT = 44
_INKS = {Mood.WAITING: PAPER, Mood.TO_PLAY: GOLD, Mood.WON: "#a8ffb9", Mood.LOST: "#ffb0a8"}


class Spacing(NamedTuple):
    """The layout of the grid of hands: its columns, and the sizes of cards and text."""

    columns: int
    card: int  # A card's width.
    text: int

    @property
    def width(self) -> int:
        return (WIDTH - 2 * MARGIN) // self.columns

    @property
    def height(self) -> int:
        return int(self.text * 1.4 + self.card * CARD_SHAPE) + 22


def draw(scene: Scene) -> bytes:
    """Draw the scene as a JPEG."""
    count = len(scene.hands)
    spacing = (
        Spacing(1, 140, 40)
        if count == 1
        else Spacing(2, 92, 32)
        if count <= 8
        else Spacing(3, 64, 26)
    )
    rows = [
        scene.hands[start : start + spacing.columns] for start in range(0, count, spacing.columns)
    ]
    top = MARGIN + spacing.height + MOTTO_HEIGHT
    cloth = cloths.design_of(scene.felt)
    image = cloths.draw(cloth, WIDTH, top + len(rows) * spacing.height + MARGIN).copy()
    _draw_dealer(image, cloth, scene, spacing)
    motto = pieces.lettering(scene.motto, 26, WIDTH - 4 * MARGIN)
    image.paste(cloth.ink, ((WIDTH - motto.width) // 2, top - MOTTO_HEIGHT + 2), motto)
    for number, row in enumerate(rows):
        left = (WIDTH - len(row) * spacing.width) // 2
        for column, hand in enumerate(row):
            x, y = left + column * spacing.width, top + number * spacing.height
            _draw_hand(image, cloth, hand, spacing, x, y)
    return as_jpeg(image)


def as_jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85, subsampling=0)  # A PNG takes several times as long.
    return file.getvalue()


def _draw_dealer(image: Image.Image, cloth: Cloth, scene: Scene, spacing: Spacing) -> None:
    hand, room = scene.dealer, WIDTH - 4 * MARGIN
    heading = _name(hand, spacing.text, room // 2).width
    if hand.total:
        heading += pieces.lettering(hand.total, spacing.text, room // 2).width + 40
    _draw_heading(
        image, cloth, hand, spacing, (WIDTH - heading) // 2, MARGIN + 6, heading, room // 2
    )
    fan = pieces.fan(hand.cards, [scene.card_back] * hand.face_down, spacing.card, room)
    image.paste(fan, ((WIDTH - fan.width) // 2, MARGIN + 6 + int(spacing.text * 1.4)), fan)


def _draw_hand(
    image: Image.Image, cloth: Cloth, hand: FeltHand, spacing: Spacing, x: int, y: int
) -> None:
    if hand.mood is Mood.TO_PLAY and spacing.columns > 1:
        image.paste(GOLD, (x, y), pieces.rounded(spacing.width, spacing.height, 18))
        image.paste(
            cloth.shaded, (x + 4, y + 4), pieces.rounded(spacing.width - 8, spacing.height - 8, 14)
        )
    left, room, stack_width = x + 14, spacing.width - 28, int(spacing.card * 0.95)
    _draw_heading(image, cloth, hand, spacing, left, y + 8, room, room // 2)
    cards_top = y + 8 + int(spacing.text * 1.4)
    fan = pieces.fan(hand.cards, [], spacing.card, room - stack_width - 4)
    image.paste(fan, (left, cards_top), fan)
    amount = pieces.lettering(hand.amount, spacing.text, stack_width + 8, shrink_to=0.3)
    middle, foot = left + room - stack_width // 2, cards_top + int(spacing.card * CARD_SHAPE)
    image.paste(_INKS[hand.mood], (middle - amount.width // 2, foot - amount.height + 4), amount)
    for level, colour in enumerate(pieces.chips_for(hand.stake)):
        chip = pieces.chip(colour, int(spacing.card * 0.62))
        rise = amount.height + chip.height + level * (chip.width // 7)
        image.paste(chip, (middle - chip.width // 2, foot - rise + 2), chip)


def _draw_heading(
    image: Image.Image,
    cloth: Cloth,
    hand: FeltHand,
    spacing: Spacing,
    x: int,
    y: int,
    room: int,
    total_room: int,
) -> None:
    """Draw a hand's name and title at the left, and its total at the right."""
    if hand.total:
        total = pieces.lettering(hand.total, spacing.text, total_room)
        width, height = total.width + 20, int(spacing.text * 1.25)
        image.paste(cloth.dark, (x + room - width, y), pieces.rounded(width, height, 12))
        image.paste(PAPER, (x + room - width + 11, y + (height - total.height) // 2), total)
        room -= width + 6
    ink = GOLD if hand.mood is Mood.TO_PLAY else PAPER
    name = _name(hand, spacing.text, room)
    image.paste(ink, (x, y + 1), name)
    room, small = room - name.width - 12, spacing.text * 2 // 3
    if hand.title and room > 3 * small:
        title = pieces.lettering(hand.title, small, room)
        image.paste(cloth.ink, (x + name.width + 12, y + name.height - title.height - 2), title)


def _name(hand: FeltHand, size: int, widest: int) -> Image.Image:
    name = writable(hand.name)
    if not any(map(str.isalnum, name)):
        return pieces.lettering(hand.other_name, size, widest)
    return pieces.lettering(name, size, widest, tail=hand.tag)
