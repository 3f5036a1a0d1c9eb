"""The designs on the backs of cards. Each has one bold shape, so that it reads as an emoji too."""

import math
import random
from collections.abc import Callable

from PIL import Image, ImageColor, ImageDraw, ImageOps

from bot.pictures.fonts import font

WIDTH = 360  # Designs are drawn this wide, and then shrunk, for smooth edges.
MIDDLE = WIDTH // 2
_PAPER, _GOLD = "#fffdf7", "#f4cd62"


def draw(design: str, width: int, height: int) -> Image.Image:
    """Draw the pattern that goes inside a card's white border. An unknown design is the usual."""
    image = Image.new("RGB", (WIDTH, WIDTH * height // width))
    DESIGNS.get(design, _usual)(image, ImageDraw.Draw(image), image.height // 2)
    return image.resize((width, height), Image.Resampling.LANCZOS)


def _usual(image: Image.Image, pen: ImageDraw.ImageDraw, centre: int) -> None:
    blue = "#2748a8"
    image.paste(blue, (0, 0, *image.size))
    for radius, colour in ((132, _PAPER), (95, blue), (46, _PAPER)):
        pen.polygon(_diamond(MIDDLE, centre, radius * 0.82, radius), colour)


def _ruby(image: Image.Image, pen: ImageDraw.ImageDraw, centre: int) -> None:
    _fade(image, "#d81b3f", "#6d0720")
    for offset in range(-image.height, image.height + WIDTH, 60):
        for slope in (1, -1):
            pen.line((offset, 0, offset + slope * image.height, image.height), "#e8566f", 3)
    pen.polygon(_diamond(MIDDLE, centre, 176, 200), "#55051a", _GOLD, 7)
    # A cut gem: three facets above its girdle, and three below.
    top, girdle, tip = centre - 72, centre - 22, (MIDDLE, centre + 104)
    crown = [(MIDDLE + x, top) for x in (-62, -22, 22, 62)]
    waist = [(MIDDLE + x, girdle) for x in (-108, -44, 44, 108)]
    shades = (("#ffb3c0", "#ff4d6d"), ("#ffe3e8", "#ff7d95"), ("#ff7d95", "#d81b3f"))
    for at, (above, below) in enumerate(shades):
        pen.polygon([crown[at], crown[at + 1], waist[at + 1], waist[at]], above, _PAPER, 2)
        pen.polygon([waist[at], waist[at + 1], tip], below, _PAPER, 2)


def _ocean(image: Image.Image, pen: ImageDraw.ImageDraw, centre: int) -> None:
    radius, rise = 90, 45
    rows = image.height // rise + 3
    for row in range(rows):
        water = _mix("#39d6d0", "#0a3f8f", row / rows)
        for x in range(-(row % 2) * radius, WIDTH + radius, 2 * radius):
            for ring in range(radius, 0, -24):
                pen.circle((x, row * rise), ring, water, "#e9fdff", 7 if ring == radius else 3)


def _sunset(image: Image.Image, pen: ImageDraw.ImageDraw, centre: int) -> None:
    horizon, radius = centre + 70, 128
    _fade(image, "#35106b", "#ff4f9a", horizon)
    sun = Image.new("RGB", (2 * radius,) * 2)
    _fade(sun, "#fff35c", "#ff5a2b")
    disc = Image.new("L", sun.size)
    cutter = ImageDraw.Draw(disc)
    cutter.circle((radius, radius), radius, 255)
    for number in range(4):
        y = radius - 16 + number * 27
        cutter.rectangle((0, y, 2 * radius, y + 4 + 3 * number), 0)
    image.paste(sun, (MIDDLE - radius, horizon - 2 * radius + 44), disc)
    pen.rectangle((0, horizon, WIDTH, image.height), "#1b0738")
    for step in range(-6, 7):
        pen.line((MIDDLE + step * 34, horizon, MIDDLE + step * 130, image.height), "#35e4ff", 3)
    for step in range(6):
        pen.line((0, horizon + 7 * step**2, WIDTH, horizon + 7 * step**2), "#35e4ff", 3)


def _moonlight(image: Image.Image, pen: ImageDraw.ImageDraw, centre: int) -> None:
    _fade(image, "#070b2e", "#3a2d8f")
    sky = random.Random(3)  # The same stars every time.
    for _ in range(70):
        spot = sky.uniform(0, WIDTH), sky.uniform(0, image.height)
        pen.circle(spot, sky.uniform(1, 3), "#cfd6ff")
    moon = Image.new("L", image.size)
    cutter = ImageDraw.Draw(moon)
    cutter.circle((MIDDLE, centre), 122, 255)
    cutter.circle((MIDDLE + 54, centre - 32), 104, 0)
    image.paste("#ffe9a3", mask=moon)
    for x, y, radius in ((60, -30, 46), (112, -112, 22), (-118, 130, 20), (-112, -134, 15)):
        pen.polygon(sparkle(MIDDLE + x, centre + y, radius), _PAPER)
    pen.rounded_rectangle((14, 14, WIDTH - 14, image.height - 14), 14, None, "#ffe9a3", 3)


def _royal(image: Image.Image, pen: ImageDraw.ImageDraw, centre: int) -> None:
    image.paste("#0e0d10", (0, 0, *image.size))
    around = (MIDDLE - 400, centre - 400, MIDDLE + 400, centre + 400)
    for angle in range(0, 360, 15):
        pen.pieslice(around, angle - 2, angle + 2, "#a8822c" if angle % 30 else "#5c4718")
    pen.rectangle((0, 0, *image.size), None, "#0e0d10", 24)
    pen.rectangle((12, 12, WIDTH - 12, image.height - 12), None, _GOLD, 6)
    pen.circle((MIDDLE, centre), 134, "#0e0d10", _GOLD, 8)
    pen.circle((MIDDLE, centre), 118, None, "#a8822c", 2)
    pen.text((MIDDLE, centre - 8), "♛", _GOLD, font(220), anchor="mm")


DESIGNS: dict[str, Callable[[Image.Image, ImageDraw.ImageDraw, int], None]] = {
    "ruby": _ruby,
    "ocean": _ocean,
    "sunset": _sunset,
    "moonlight": _moonlight,
    "royal": _royal,
}


def sparkle(x: float, y: float, radius: float) -> list[tuple[float, float]]:
    """The outline of a star with four points."""
    reaches = [radius, radius / 4] * 4
    turns = [step * math.tau / 8 for step in range(8)]
    return [(x + r * math.cos(t), y + r * math.sin(t)) for r, t in zip(reaches, turns, strict=True)]


def _diamond(x: float, y: float, across: float, down: float) -> list[tuple[float, float]]:
    return [(x, y - down), (x + across, y), (x, y + down), (x - across, y)]


def _fade(image: Image.Image, top: str, bottom: str, height: int | None = None) -> None:
    """Fill a picture, or its first `height` rows, with a fade from one colour to another."""
    levels = Image.linear_gradient("L").resize((image.width, height or image.height))
    image.paste(ImageOps.colorize(levels, top, bottom))


def _mix(first: str, second: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
    return tuple(round(a + (b - a) * share) for a, b in pairs)
