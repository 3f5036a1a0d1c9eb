"""The strategy chart. Every cell has its letter, so colour only repeats what is written."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from bot.game.hand import Move
from bot.game.spots import Block, Spot
from bot.odds.results import Cell, Grid, Row
from bot.pictures.canvas import FAINT, INK, as_png, new_figure
from bot.pictures.labels import Marks, StrategyLabels, card_sign, row_name

ROW_INCHES = 0.235
LABEL_WIDTH = 0.17
LINE_LENGTH = 68  # Of small print, in characters.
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
    best: Move
    letters: str
    is_faint: bool = False
    is_missed: bool = False


Line = tuple[str, Sequence[Square | None]]


def draw(grid: Grid, labels: StrategyLabels, marks: Marks | None = None) -> bytes:
    """One sheet. With `marks`, only what has been mastered is in full colour."""
    titles, key = dict(labels.blocks), labels.key(grid)
    blocks = {titles[block]: list(_lines(grid, block, labels, marks)) for block in grid.blocks}
    unbroken = (part.replace(" ", "\xa0") for part in labels.subtitle.split(" · "))
    subtitle = textwrap.wrap("\xa0· ".join(unbroken), LINE_LENGTH)
    notes = [line for note in labels.notes(grid) for line in textwrap.wrap(note, LINE_LENGTH)]
    height = 2.6 + len(subtitle) + sum(len(lines) + 1.4 for lines in blocks.values())
    height += (len(key) + 1) // 2 * 1.1 + 0.6 + 0.65 * len(notes)

    figure = new_figure(height * ROW_INCHES)
    axes = figure.add_subplot(xlim=(0, 1), ylim=(height, 0))
    axes.axis("off")
    axes.text(0, 0.6, labels.title, size=14, weight="bold", va="center")
    axes.text(0, 1.3, "\n".join(subtitle), size=8.5, color=FAINT, va="top")
    y = 2.0 + len(subtitle)
    across = dict(labels.across)[grid.sheet]
    axes.text(1, y, across, size=9.5, weight="bold", ha="right", va="center")
    y += 0.5
    for title, lines in blocks.items():
        _draw_block(axes, y, title, grid.columns, lines)
        y += len(lines) + 1.4
    for number, label in enumerate(key):
        x, top = number % 2 * 0.47, y + number // 2 * 1.1
        _draw_cell(axes, x, top, 0.08, Square(label.cell.best, label.letters))
        axes.text(x + 0.095, top + 0.55, label.meaning, size=9, va="center")
    axes.text(0, height, "\n".join(notes), size=8.5, color=FAINT)
    return as_png(figure)


def _draw_block(
    axes: Axes, y: float, title: str, columns: Sequence[int], lines: list[Line]
) -> None:
    width = (1 - LABEL_WIDTH) / len(columns)
    axes.text(0, y + 0.55, title, size=11 if len(title) < 7 else 9, weight="bold", va="center")
    for at, column in enumerate(columns):
        x = LABEL_WIDTH + (at + 0.5) * width
        if any(squares[at] for _, squares in lines):
            axes.text(
                x, y + 0.55, card_sign(column), size=11, weight="bold", ha="center", va="center"
            )
    for number, (label, squares) in enumerate(lines, 1):
        axes.text(LABEL_WIDTH - 0.015, y + number + 0.55, label, size=10.5, ha="right", va="center")
        for at, square in enumerate(squares):
            if square:
                _draw_cell(axes, LABEL_WIDTH + at * width, y + number, width, square)


def _draw_cell(axes: Axes, x: float, y: float, width: float, square: Square) -> None:
    fill, ink = COLOURS[square.best]
    opacity, ink = (UNTRIED_OPACITY, FAINT) if square.is_faint else (1, ink)
    axes.add_patch(
        Rectangle((x, y), width, 1, facecolor=(fill, opacity), edgecolor="white", linewidth=1)
    )
    if square.is_missed:
        axes.add_patch(
            Rectangle((x, y), width, 1, fill=False, edgecolor=MISSED_EDGE, lw=1.6, zorder=3)
        )
    weight = "normal" if square.best is Move.HIT else "bold"
    size = 10.5 if len(square.letters) < 3 else 9
    axes.text(
        x + width / 2,
        y + 0.55,
        square.letters,
        size=size,
        color=ink,
        weight=weight,
        ha="center",
        va="center",
    )


def _lines(grid: Grid, block: Block, labels: StrategyLabels, marks: Marks | None) -> Iterator[Line]:
    """Neighbouring totals that are played alike share a line."""

    def square(cell: Cell, spot: Spot) -> Square:
        known = (spot not in marks.mastered, spot in marks.missed) if marks else ()
        return Square(cell.best, labels.letters(block, cell), *known)

    def squares(row: Row) -> list[Square | None]:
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
