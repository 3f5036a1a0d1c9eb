"""What the charts share. They are drawn with Pillow, as a plotting library takes 40 MB more."""

import io

from PIL import Image, ImageDraw

from bot.pictures.fonts import font

INK, FAINT = "#1c1e21", "#5c626b"
WIDTH, MARGIN = 880, 20  # With 28-pixel text, this reads on a phone without zooming.
ROOM = WIDTH - 2 * MARGIN


class Canvas:
    """A white picture of the charts' standard width, with a pen to draw on it."""

    def __init__(self, height: float) -> None:
        self.image = Image.new("RGB", (WIDTH, round(height)), "white")
        self.pen = ImageDraw.Draw(self.image)

    def write(
        self,
        at: tuple[float, float],
        text: str,
        size: int,
        colour: str = INK,
        *,
        bold: bool = False,
        anchor: str = "lm",
        room: float = ROOM,
    ) -> None:
        """Write text, in smaller letters if it is wider than `room`. `anchor` is Pillow's."""
        size = min(size, int(size * room / max(1, font(size, bold=bold).getlength(text))))
        self.pen.text(at, text, colour, font(size, bold=bold), anchor=anchor)

    def as_png(self) -> bytes:
        file = io.BytesIO()
        self.image.save(file, "PNG")
        return file.getvalue()


def wrapped(parts: list[str], between: str, size: int) -> list[str]:
    """Join the parts with `between` into lines that fit the canvas."""
    lines = parts[:1]
    for part in parts[1:]:
        longer = lines[-1] + between + part
        lines[-1:] = (
            [longer] if font(size, bold=False).getlength(longer) <= ROOM else [lines[-1], part]
        )
    return lines
