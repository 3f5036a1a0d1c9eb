"""The designs of the table's cloth and rail. Patterns stay faint, so that text can go on top."""

import random
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from bot.pictures.card_backs import sparkle
from bot.pictures.felt.pieces import rounded
from bot.pictures.fonts import font

RAIL_WIDTH = 8


class Cloth(NamedTuple):
    """One design: its colours, and what draws its pattern."""

    lit: str  # At the centre.
    shaded: str  # At the corners.
    rail: str
    dark: str  # Behind a total.
    ink: str  # For the lettering that is printed on the cloth, and for a line inside the rail.
    pattern: Callable[[Image.Image], None] | None = None


def _tile(image: Image.Image, colour: str, mask: Image.Image) -> None:
    """Repeat a mask over the picture. It is drawn at twice its size, for smooth edges."""
    mask = mask.reduce(2)
    for y in range(0, image.height, mask.height):
        for x in range(image.width // 2 % mask.width - mask.width, image.width, mask.width):
            image.paste(colour, (x, y), mask)


def _quilted(image: Image.Image) -> None:
    mask = Image.new("L", (128, 176))
    pen = ImageDraw.Draw(mask)
    pen.polygon([(64, 0), (128, 88), (64, 176), (0, 88)], 14)
    pen.line([(64, 0), (128, 88), (64, 176), (0, 88), (64, 0)], 44, 2)
    for corner in ((64, 0), (128, 88), (64, 176), (0, 88)):
        pen.polygon(sparkle(*corner, 13), 130)
    _tile(image, "#bfe0ff", mask)


def _suits(image: Image.Image) -> None:
    mask = Image.new("L", (240, 240))
    pen = ImageDraw.Draw(mask)
    for sign, spot in zip("♠♥♦♣", ((30, 60), (150, 60), (90, 180), (210, 180)), strict=True):
        pen.text(spot, sign, 34, font(64), anchor="mm")
    _tile(image, "#ffc98a", mask)


def _neon_grid(image: Image.Image) -> None:
    width, height = image.size
    horizon, mask = height // 3, Image.new("L", (2 * width, 2 * height))
    pen = ImageDraw.Draw(mask)
    for step in range(-12, 13):
        pen.line((width + step * 56, 2 * horizon, width + step * 260, 2 * height), 190, 3)
    for step in range(1, 12):
        y = 2 * horizon + 12 * step**2
        pen.line((0, y, 2 * width, y), 190, 3)
    fading = Image.new("L", image.size)  # The grid fades away toward the horizon.
    fading.paste(Image.linear_gradient("L").resize((width, height - horizon)), (0, horizon))
    image.paste("#35e4ff", mask=ImageChops.multiply(mask.reduce(2), fading))
    glow = Image.new("L", (width // 8, height // 8))
    ImageDraw.Draw(glow).rectangle((0, 0, glow.width - 1, glow.height - 1), None, 210, 1)
    image.paste("#ff3fb4", mask=_blurred(glow, 1, image.size))


def _stars(image: Image.Image) -> None:
    width, height = image.size
    for colour, x, y, radius in (
        ("#c92fb0", 8, 32, 13),
        ("#1f8fff", 34, 8, 12),
        ("#7a3cff", 27, 33, 9),
    ):
        cloud = Image.new("L", (40, 40))
        ImageDraw.Draw(cloud).circle((x, y), radius, 120)
        image.paste(colour, mask=_blurred(cloud, 6, image.size))
    sky, mask = random.Random(7), Image.new("L", (2 * width, 2 * height))  # The same every time.
    pen = ImageDraw.Draw(mask)
    for number in range(width * height // 1500):
        spot = sky.uniform(0, mask.width), sky.uniform(0, mask.height)
        if number % 22:
            pen.circle(spot, sky.uniform(1, 2.6), sky.randrange(70, 200))
        else:
            pen.polygon(sparkle(*spot, sky.uniform(8, 16)), 210)
    image.paste("white", mask=mask.reduce(2))


def _fans(image: Image.Image) -> None:
    mask = Image.new("L", (192, 96))
    pen = ImageDraw.Draw(mask)
    for row in range(-1, 5):
        for x in range(-(row % 2) * 96, 289, 192):
            for radius in (96, 72, 48):
                pen.circle((x, row * 48), radius, 0, *((70, 3) if radius == 96 else (34, 2)))
    _tile(image, "#f4cd62", mask)


def _blurred(mask: Image.Image, radius: int, size: tuple[int, int]) -> Image.Image:
    """Blur a small mask and then enlarge it, which is much quicker than blurring a large one."""
    return mask.filter(ImageFilter.GaussianBlur(radius)).resize(size, Image.Resampling.BICUBIC)


USUAL = Cloth("#1b7f4b", "#0a3f26", "#3b2416", "#08301d", "#8cc79f")
DESIGNS = {
    "sapphire": Cloth("#1c5fc4", "#071d52", "#aab6c8", "#06163d", "#a9cdff", _quilted),
    "velvet": Cloth("#96173a", "#3a0615", "#2a140c", "#300511", "#f0b883", _suits),
    "neon": Cloth("#35106b", "#0e0424", "#ff3fb4", "#0a021c", "#6fecff", _neon_grid),
    "galaxy": Cloth("#1a1650", "#04030f", "#15122e", "#070618", "#c3b5ff", _stars),
    "black_gold": Cloth("#2a2620", "#060505", "#d9ac3f", "#000000", "#f4cd62", _fans),
}


def design_of(key: str) -> Cloth:
    return DESIGNS.get(key, USUAL)


@lru_cache(maxsize=4)
def draw(cloth: Cloth, width: int, height: int) -> Image.Image:
    """Draw a cloth with its rail. The result is cached, so copy it before drawing on it."""
    inside = width - 2 * RAIL_WIDTH, height - 2 * RAIL_WIDTH
    light = Image.radial_gradient("L").resize(inside, Image.Resampling.BILINEAR)
    surface = ImageOps.colorize(light, cloth.lit, cloth.shaded)
    table = Image.new("RGB", (width, height), cloth.rail)
    if cloth.pattern:
        cloth.pattern(surface)
        table.paste(cloth.ink, (RAIL_WIDTH - 2,) * 2, rounded(inside[0] + 4, inside[1] + 4, 24))
    table.paste(surface, (RAIL_WIDTH, RAIL_WIDTH), rounded(*inside, 22))
    return table
