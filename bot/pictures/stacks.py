"""The finalists' stacks, hand by hand."""

from bot.game.chips import CHIP
from bot.pictures import plot
from bot.pictures.fonts import writable
from bot.pictures.labels import StackLabels
from bot.pictures.plot import Series

# Okabe and Ito's colours, which colour-blind readers can tell apart. Each has its own marker too.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_MARKERS = "●■◆▲▼✚✖"
_LONGEST_NAME = 14


def draw(labels: StackLabels) -> bytes:
    """Draw the chart of stacks as a PNG."""
    series = [
        Series(
            f"{line.rank}. {writable(line.name)[:_LONGEST_NAME]}",
            [(hand, stack / CHIP) for hand, stack in enumerate(line.stacks)],
            colour,
            width=7 if line.rank == 1 else 3,
            marker=marker,
        )
        for line, colour, marker in zip(labels.lines, _COLOURS, _MARKERS, strict=False)
    ]
    return plot.draw(labels.title, labels.hands, series, legend_columns=2)
