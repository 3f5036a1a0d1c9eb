"""The strategy chart. Every cell has its letter, so colour only repeats what is written."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from PIL import ImageColor

from bot.game.hand import Move
from bot.game.spots import Block, Spot
from bot.odds.results import Cell, ChartRow, Grid
from bot.pictures.canvas import FAINT, INK, MARGIN, ROOM, WIDTH, Canvas, wrapped
from bot.pictures.fonts import font
from bot.pictures.labels import Highlights, StrategyLabels, card_sign, row_name

ROW, LABEL_WIDTH = 46, 142
# A phone shows the picture at about a quarter of its size, so the message repeats the key as text.
SMALL_PRINT, SMALL_ROW = 32, 40
KEY_CELL, KEY_ROW = 68, 52
# Fill and ink. They differ in lightness as well as hue.
COLOURS = {
    Move.HIT: ("#e4e5e3", INK),
    Move.STAND: ("#f0c94a", INK),
    Move.DOUBLE: ("#0b5fa5", "white"),
    Move.SPLIT: ("#5fc2a0", INK),
    Move.SURRENDER: ("#26282c", "white"),
}

MISSED_EDGE, UNTRIED_OPACITY = "#d1242f", 0.22


class Square(NamedTuple):
    """One cell of the chart, as it is drawn."""

    best: Move
    letters: str
    is_faint: bool = False
    is_missed: bool = False


Line = tuple[str, Sequence[Square | None]]


def draw(grid: Grid, labels: StrategyLabels, highlights: Highlights | None = None) -> bytes:
    """Draw one sheet as a PNG. With `highlights`, only mastered spots are in full colour."""
    titles, key = dict(labels.blocks), labels.key(grid)
    blocks = {titles[block]: list(_lines(grid, block, labels, highlights)) for block in grid.blocks}
    subtitle = wrapped(labels.subtitle.split(" · "), " · ", SMALL_PRINT)
    notes = [
        line for note in labels.notes(grid) for line in wrapped(note.split(" "), " ", SMALL_PRINT)
    ]
    widest = max(font(SMALL_PRINT, bold=False).getlength(label.meaning) for label in key)
    across = 2 if KEY_CELL + widest + 24 <= ROOM / 2 else 1  # Entries in each row of the key.
    key_height = math.ceil(len(key) / across) * KEY_ROW
    rows = sum(len(lines) + 1.4 for lines in blocks.values())
    canvas = Canvas(150 + rows * ROW + key_height + (len(subtitle) + len(notes)) * SMALL_ROW)

    canvas.write((MARGIN, 40), labels.title, 39, bold=True)
    y = _draw_small_print(canvas, 68, subtitle) + 28
    heading = dict(labels.across)[grid.sheet]
    canvas.write((WIDTH - MARGIN, y), heading, SMALL_PRINT, bold=True, anchor="rm")
    y += 20
    for title, lines in blocks.items():
        _draw_block(canvas, y, title, grid.columns, lines)
        y += (len(lines) + 1.4) * ROW
    for number, label in enumerate(key):
        x, top = MARGIN + number % across * ROOM / 2, y + number // across * KEY_ROW
        _draw_cell(canvas, x, top, KEY_CELL, Square(label.cell.best, label.letters))
        canvas.write((x + KEY_CELL + 12, top + ROW / 2), label.meaning, SMALL_PRINT)
    _draw_small_print(canvas, y + key_height + 14, notes)
    return canvas.as_png()


def _draw_small_print(canvas: Canvas, top: float, lines: list[str]) -> float:
    """Draw lines of small text, and return the y at which they end."""
    for number, line in enumerate(lines):
        canvas.write((MARGIN, top + (number + 0.5) * SMALL_ROW), line, SMALL_PRINT, FAINT)
    return top + len(lines) * SMALL_ROW


def _draw_block(
    canvas: Canvas, y: float, title: str, columns: Sequence[int], lines: list[Line]
) -> None:
    left, width = MARGIN + LABEL_WIDTH, (ROOM - LABEL_WIDTH) / len(columns)
    canvas.write((MARGIN, y + ROW / 2), title, 30, bold=True, room=LABEL_WIDTH)
    for at, column in enumerate(columns):
        if any(squares[at] for _, squares in lines):
            middle = left + (at + 0.5) * width, y + ROW / 2
            canvas.write(middle, card_sign(column), 30, bold=True, anchor="mm")
    for number, (label, squares) in enumerate(lines, 1):
        canvas.write((left - 12, y + (number + 0.5) * ROW), label, 29, anchor="rm")
        for at, square in enumerate(squares):
            if square:
                _draw_cell(canvas, left + at * width, y + number * ROW, width, square)


def _draw_cell(canvas: Canvas, x: float, y: float, width: float, square: Square) -> None:
    fill, ink = COLOURS[square.best]
    if square.is_faint:
        paler = (round(255 - (255 - part) * UNTRIED_OPACITY) for part in ImageColor.getrgb(fill))
        fill, ink = f"#{bytes(paler).hex()}", FAINT
    box = x + 1, y + 1, x + width - 2, y + ROW - 2
    canvas.pen.rectangle(box, fill, MISSED_EDGE if square.is_missed else None, 4)
    middle, bold = (x + width / 2, y + ROW / 2), square.best is not Move.HIT
    canvas.write(middle, square.letters, 29, ink, bold=bold, anchor="mm", room=width - 10)


def _lines(
    grid: Grid, block: Block, labels: StrategyLabels, highlights: Highlights | None
) -> Iterator[Line]:
    """Yield a block's lines. Neighbouring totals that are played alike share a line."""

    def square(cell: Cell, spot: Spot) -> Square:
        known = (spot not in highlights.mastered, spot in highlights.missed) if highlights else ()
        return Square(cell.best, labels.letters(block, cell), *known)

    def squares(row: ChartRow) -> list[Square | None]:
        return [
            square(cell, Spot(block, row.value, column, grid.sheet)) if cell else None
            for column, cell in zip(grid.columns, row.cells, strict=True)
        ]

    for line, alike in groupby(grid.blocks[block], key=squares):
        names = [row_name(block, row.value) for row in alike]
        if block is Block.PAIR or len(names) == 1:
            yield from ((name, line) for name in names)
        else:
            yield f"{names[0]}–{names[-1]}", line
