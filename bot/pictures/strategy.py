"""The strategy chart. Every cell has its letter, so colour only repeats what is written."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from bot.game.hand import Move
from bot.game.spots import Block, Spot
from bot.odds.results import Axis, Cell, Chart
from bot.pictures.canvas import FAINT, INK, as_png, new_figure
from bot.pictures.labels import CellLabel, Marks, StrategyLabels

ROW_INCHES = 0.235
LABEL_WIDTH = 0.17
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
    cell: Cell
    is_faint: bool = False
    is_missed: bool = False


Line = tuple[str, Sequence[Square | None]]


def draw(chart: Chart, labels: StrategyLabels, marks: Marks | None = None) -> bytes:
    """With `marks`, only what has been mastered is in full colour."""
    label_of = {label.cell: label for label in labels.cells}
    hard, soft, pairs = (
        _squares(chart, block, marks) for block in (Block.HARD, Block.SOFT, Block.PAIR)
    )
    blocks: dict[str, list[Line]] = {
        labels.hard: list(_merged(hard)),
        labels.soft: list(_merged(soft)),
        labels.pairs: [(f"{_card(value)},{_card(value)}", row) for value, row in pairs.items()],
    }
    blocks = {title: lines for title, lines in blocks.items() if lines}
    cells = {each.cell for lines in blocks.values() for _, row in lines for each in row if each}
    key = sorted({label_of[cell].letters: label_of[cell] for cell in cells}.items())
    subtitle = textwrap.wrap(labels.subtitle, 56)
    height = 2.6 + len(subtitle) + sum(len(lines) + 1.4 for lines in blocks.values())
    height += (len(key) + 1) // 2 * 1.1 + 1.2

    figure = new_figure(height * ROW_INCHES)
    axes = figure.add_subplot(xlim=(0, 1), ylim=(height, 0))
    axes.axis("off")
    axes.text(0, 0.6, labels.title, size=14, weight="bold", va="center")
    axes.text(0, 1.3, "\n".join(subtitle), size=8.5, color=FAINT, va="top")
    y = 2.0 + len(subtitle)
    across = labels.by_upcard if chart.axis is Axis.UPCARD else labels.by_cards_held
    axes.text((1 + LABEL_WIDTH) / 2, y, across, size=9, ha="center", va="center", color=FAINT)
    y += 0.5
    headings = [_card(column) if chart.axis is Axis.UPCARD else column for column in chart.columns]
    for title, lines in blocks.items():
        _draw_block(axes, y, title, headings, lines, label_of)
        y += len(lines) + 1.4
    for number, (_, label) in enumerate(key):
        x, top = number % 2 * 0.47, y + number // 2 * 1.1
        _draw_cell(axes, x, top, 0.08, label, Square(label.cell))
        axes.text(x + 0.095, top + 0.55, label.meaning, size=9, va="center")
    axes.text(0, height, labels.footnote, size=8.5, color=FAINT)
    return as_png(figure)


def _draw_block(
    axes: Axes,
    y: float,
    title: str,
    headings: Sequence[object],
    lines: list[Line],
    label_of: Mapping[Cell, CellLabel],
) -> None:
    width = (1 - LABEL_WIDTH) / len(headings)
    axes.text(0, y + 0.55, title, size=11, weight="bold", va="center")
    for column, heading in enumerate(headings):
        x = LABEL_WIDTH + (column + 0.5) * width
        if any(cells[column] for _, cells in lines):
            axes.text(x, y + 0.55, str(heading), size=11, weight="bold", ha="center", va="center")
    for number, (label, cells) in enumerate(lines, 1):
        axes.text(LABEL_WIDTH - 0.015, y + number + 0.55, label, size=10.5, ha="right", va="center")
        for column, cell in enumerate(cells):
            if cell:
                _draw_cell(
                    axes, LABEL_WIDTH + column * width, y + number, width, label_of[cell.cell], cell
                )


def _draw_cell(
    axes: Axes, x: float, y: float, width: float, label: CellLabel, square: Square
) -> None:
    best, text = label.cell.best, label.letters
    fill, ink = COLOURS[best]
    opacity, ink = (UNTRIED_OPACITY, FAINT) if square.is_faint else (1, ink)
    axes.add_patch(
        Rectangle((x, y), width, 1, facecolor=(fill, opacity), edgecolor="white", linewidth=1)
    )
    if square.is_missed:
        axes.add_patch(
            Rectangle((x, y), width, 1, fill=False, edgecolor=MISSED_EDGE, lw=1.6, zorder=3)
        )
    weight = "normal" if best is Move.HIT else "bold"
    axes.text(
        x + width / 2, y + 0.55, text, size=10.5, color=ink, weight=weight, ha="center", va="center"
    )


def _squares(chart: Chart, block: Block, marks: Marks | None) -> dict[int, list[Square | None]]:
    def square(cell: Cell, spot: Spot) -> Square:
        return (
            Square(cell, spot not in marks.mastered, spot in marks.missed)
            if marks
            else Square(cell)
        )

    return {
        row.value: [
            square(cell, Spot(block, row.value, column)) if cell else None
            for column, cell in zip(chart.columns, row.cells, strict=True)
        ]
        for row in chart.block(block)
    }


def _merged(rows: Mapping[int, list[Square | None]]) -> Iterator[Line]:
    """Neighbouring totals that are played alike share a line."""
    for squares, group in groupby(rows, key=rows.__getitem__):
        first, *rest = group
        yield f"{first}–{rest[-1]}" if rest else str(first), squares


def _card(points: int) -> str:
    return "A" if points == 1 else str(points)
