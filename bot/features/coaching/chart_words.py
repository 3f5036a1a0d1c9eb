"""The strategy chart as sentences, for those who cannot see the picture."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec

from bot.engine.games import Game
from bot.game.refusals import Refusal, Why
from bot.game.rules import Rules
from bot.game.spots import Block
from bot.odds.results import Axis, Cell, Chart, Grid
from bot.odds.rules import odds_rules
from bot.pictures.labels import StrategyLabels
from bot.ui.layout.components import Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.words.charts import strategy_labels
from bot.ui.words.language import _, pgettext
from bot.ui.words.text import bold, lines

CHART_IN_WORDS = Route[str, int]("chart-words")  # With `chart_key`, and the position of a sheet.


def chart_key(rules: Rules) -> str:
    """A short fingerprint of the rules that decide a chart, for the ids of the buttons under it."""
    return f"{zlib.crc32(msgspec.json.encode(odds_rules(rules))):08x}"


def rules_of_chart(key: str, games: Sequence[Game]) -> Rules:
    """The rules that a chart was drawn for, or a refusal if none of these games has them now."""
    for game in games:
        for rules in (game.rules, game.next_rules):
            if chart_key(rules) == key:
                return rules
    raise Refusal(Why.CHART_OUT_OF_DATE)


def chart_in_words(chart: Chart, rules: Rules, position: int) -> Layout:
    """One sheet of the chart as sentences, with a button for the next sheet if there is one."""
    labels, position = strategy_labels(rules), position % len(chart.grids)
    grid, across = chart.grids[position], dict(labels.across)
    if chart.axis is Axis.CARDS_HELD:
        key = _("Each line is your hand, then how many cards you hold and the best move with them.")
    else:
        key = _("Each line is your hand, then the dealer's cards and the best move against them.")
    following = chart.grids[position + 1 :]
    return layout(
        lines(
            f"## {labels.title}", bold(across[grid.sheet]) if len(chart.grids) > 1 else None, key
        ),
        *(
            lines(f"### {dict(labels.blocks)[block]}", *_rows(grid, block, labels))
            for block in grid.blocks
        ),
        row(button(across[following[0].sheet], CHART_IN_WORDS(chart_key(rules), position + 1)))
        if following
        else None,
    )


def _rows(grid: Grid, block: Block, labels: StrategyLabels) -> Iterator[str]:
    """Yield a block's lines. Neighbouring hands that are played alike share a line."""
    for cells, alike in groupby(grid.blocks[block], key=lambda row: row.cells):
        moves = []
        for cell, run in groupby(zip(grid.columns, cells, strict=True), key=lambda pair: pair[1]):
            if cell:
                columns = _span([column for column, _cell in run])
                moves.append(f"{columns}: {_move(block, cell, labels)}")
        yield f"**{_span([row.value for row in alike])}**. {'; '.join(moves)}."


def _move(block: Block, cell: Cell, labels: StrategyLabels) -> str:
    move = labels.of(block, cell).meaning
    if not cell.hit_from:
        return move
    return _("{move}, but hit from {cards} cards").format(move=move, cards=cell.hit_from)


def _span(values: Sequence[int]) -> str:
    first, last = (
        pgettext("rank", "ace") if each == 1 else str(each) for each in (values[0], values[-1])
    )
    return first if len(values) == 1 else _("{first} to {last}").format(first=first, last=last)
