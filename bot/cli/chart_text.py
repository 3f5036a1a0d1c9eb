"""The strategy chart, for a terminal."""

from collections.abc import Iterator

from bot.odds.results import Chart, Grid
from bot.pictures.labels import StrategyLabels, card_sign, row_name


def chart_as_text(chart: Chart, labels: StrategyLabels) -> str:
    sheets = (line for grid in chart.grids for line in _sheet(grid, labels))
    return "\n".join([labels.title, labels.subtitle.replace(" · ", "; "), *sheets])


def _sheet(grid: Grid, labels: StrategyLabels) -> Iterator[str]:
    yield ""
    yield _line("", [dict(labels.across)[grid.sheet]])
    for block, rows in grid.blocks.items():
        yield _line(dict(labels.blocks)[block], list(map(card_sign, grid.columns)))
        for row in rows:
            letters = [labels.letters(block, cell) if cell else "-" for cell in row.cells]
            yield _line(row_name(block, row.value), letters)
        yield ""
    yield from (_line(label.letters, [label.meaning]) for label in labels.key(grid))
    yield from labels.notes(grid)


def _line(name: str, cells: list[str]) -> str:
    return (f"{name:<8}" + "".join(f"{cell:<4}" for cell in cells)).rstrip()
