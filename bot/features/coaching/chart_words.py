"""The strategy chart as sentences, for those who cannot see the picture."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec

from bot.game.hand import Move
from bot.game.refusals import Refusal, Why
from bot.game.rules import Rules
from bot.game.spots import Block
from bot.odds.results import Axis, Cell, Chart, Grid
from bot.odds.rules import odds_rules
from bot.pictures.labels import StrategyLabels
from bot.ui.layout.components import Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.words.advice import capitalized, pair_name, rank_name
from bot.ui.words.charts import strategy_labels
from bot.ui.words.language import _
from bot.ui.words.text import bold, either, lines, sentences

CHART_IN_WORDS = Route[str, int]("chart-words")  # With `chart_key`, and the position of a sheet.


def chart_key(rules: Rules) -> str:
    """A short fingerprint of the rules that decide a chart, for the ids of the buttons under it."""
    # Insurance changes no cell of the chart, but it is one of the index plays.
    deciding = odds_rules(rules), rules.insurance
    return f"{zlib.crc32(msgspec.json.encode(deciding)):08x}"


def rules_of_chart(key: str, candidates: Sequence[Rules]) -> Rules:
    """The rules that a chart was drawn for, or a refusal if they are not among the candidates."""
    for rules in candidates:
        if chart_key(rules) == key:
            return rules
    raise Refusal(Why.CHART_OUT_OF_DATE)


def chart_in_words(chart: Chart, rules: Rules, position: int) -> Layout:
    """One sheet of the chart as sentences, with a button for the next sheet if there is one."""
    labels, position = strategy_labels(rules), position % len(chart.grids)
    grid, across = chart.grids[position], dict(labels.across)
    following = chart.grids[position + 1 :]
    return layout(
        lines(f"## {labels.title}", bold(across[grid.sheet]) if len(chart.grids) > 1 else None),
        *(
            lines(f"### {dict(labels.blocks)[block]}", *_rows(chart.axis, grid, block, labels))
            for block in grid.blocks
        ),
        row(button(across[following[0].sheet], CHART_IN_WORDS(chart_key(rules), position + 1)))
        if following
        else None,
    )


def _rows(axis: Axis, grid: Grid, block: Block, labels: StrategyLabels) -> Iterator[str]:
    """Yield a block's lines. Neighbouring hands that are played alike share a line."""
    for cells, alike in groupby(grid.blocks[block], key=lambda row: row.cells):
        moves = []
        for cell, run in groupby(zip(grid.columns, cells, strict=True), key=lambda pair: pair[1]):
            if cell:
                columns = [column for column, _cell in run]
                is_every_column = len(columns) == len(grid.columns)
                when = _("Always") if is_every_column else _columns(axis, columns)
                # Translators: When to make a move, and the move: "Against 2 to 6: Stand."
                move = _("{when}: {move}.").format(when=when, move=_move(block, cell, labels))
                moves.append(move)
        yield f"**{_hands(block, [row.value for row in alike])}** · {sentences(*moves)}"


def _hands(block: Block, values: Sequence[int]) -> str:
    """The hands of one line, such as "Hard 13 to 16"."""
    match block:
        case Block.PAIR:
            return capitalized(either(map(pair_name, values)))
        case Block.SOFT:
            return _("Soft {totals}").format(totals=_span(values))
        case Block.DOUBLED:
            return _("Doubled {totals}").format(totals=_span(values))
    return _("Hard {totals}").format(totals=_span(values))


def _columns(axis: Axis, columns: Sequence[int]) -> str:
    if axis is Axis.CARDS_HELD:
        # Translators: As in "With 2 to 3 cards". The number is always more than 1.
        return _("With {numbers} cards").format(numbers=_span(columns))
    # Translators: The dealer's cards, as in "Against 2 to 6".
    return _("Against {cards}").format(cards=_span(columns))


def _move(block: Block, cell: Cell, labels: StrategyLabels) -> str:
    if not cell.hit_from:
        return labels.of(block, cell).meaning
    # The brackets already say when to hit, so "else hit" would only repeat it.
    move = labels.of(block, Cell(cell.best) if cell.fallback is Move.HIT else cell).meaning
    # Translators: The number is always more than 1.
    return _("{move} (hit with {cards}+ cards)").format(move=move, cards=cell.hit_from)


def _span(values: Sequence[int]) -> str:
    """Neighbouring totals or ranks, such as "2 or 3" or "7 to ace"."""
    if len(values) <= 2:
        return either(map(rank_name, values))
    return _("{first} to {last}").format(first=rank_name(values[0]), last=rank_name(values[-1]))
