"""The strategy chart, for a terminal."""

from bot.game.spots import Block
from bot.odds.results import Axis, Chart
from bot.pictures.labels import StrategyLabels


def chart_as_text(chart: Chart, labels: StrategyLabels) -> str:
    label_of = {label.cell: label for label in labels.cells}
    by_upcard = chart.axis is Axis.UPCARD
    across = labels.by_upcard if by_upcard else labels.by_cards_held
    headings = [_card(column) if by_upcard else str(column) for column in chart.columns]
    lines = [labels.title, labels.subtitle.replace(" · ", "; "), "", _line("", [across])]
    key: dict[str, str] = {}
    for block, title in (
        (Block.HARD, labels.hard),
        (Block.SOFT, labels.soft),
        (Block.PAIR, labels.pairs),
    ):
        lines += [_line(title, headings)] if chart.block(block) else []
        for row in chart.block(block):
            name = (
                f"{_card(row.value)},{_card(row.value)}" if block is Block.PAIR else str(row.value)
            )
            lines.append(
                _line(name, [label_of[cell].letters if cell else "-" for cell in row.cells])
            )
            key |= {label_of[cell].letters: label_of[cell].meaning for cell in row.cells if cell}
        lines.append("")
    return "\n".join([*lines, *(_line(letters, [key[letters]]) for letters in sorted(key))])


def _line(name: str, cells: list[str]) -> str:
    return (f"{name:<7}" + "".join(f"{cell:<4}" for cell in cells)).rstrip()


def _card(points: int) -> str:
    return "A" if points == 1 else str(points)
