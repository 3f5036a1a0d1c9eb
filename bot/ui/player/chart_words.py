"""The strategy chart as sentences, for those who cannot see the picture."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.game.rules import Rules
from bot.odds.results import Axis, Chart, Row
from bot.ui.layout.components import Layout, layout
from bot.ui.layout.routes import Route
from bot.ui.words.charts import cell_in_words
from bot.ui.words.language import _, pgettext
from bot.ui.words.text import lines
from bot.ui.words.vocabulary import Vocabulary, vocabulary_of

CHART_IN_WORDS = Route[()]("chart-words")


def chart_in_words(chart: Chart, rules: Rules) -> Layout:
    words = vocabulary_of(rules)
    if chart.axis is Axis.UPCARD:
        key = _("Each line is your hand, then the dealer's cards and the best move against them.")
    else:
        key = _("Each line is your hand, then how many cards you hold and the best move with them.")
    parts = [lines(_("## {game}: the best move").format(game=words.game), key)]
    for title, rows in (
        (pgettext("chart", "Hard"), chart.hard),
        (pgettext("chart", "Soft"), chart.soft),
        (pgettext("chart", "Pairs"), chart.pairs),
    ):
        if rows:
            parts.append(lines(f"### {title}", *_rows(chart, rows, words)))
    return layout(*parts)


def _rows(chart: Chart, rows: Sequence[Row], words: Vocabulary) -> Iterator[str]:
    """Neighbours that are played alike share a line."""
    for cells, alike in groupby(rows, key=lambda row: row.cells):
        moves = []
        for cell, run in groupby(zip(chart.columns, cells, strict=True), key=lambda pair: pair[1]):
            if cell:
                moves.append(
                    f"{_span([column for column, _cell in run])}: {cell_in_words(cell, words)}"
                )
        yield f"**{_span([row.value for row in alike])}**. {'; '.join(moves)}."


def _span(values: Sequence[int]) -> str:
    first, last = (
        pgettext("rank", "ace") if each == 1 else str(each) for each in (values[0], values[-1])
    )
    return first if len(values) == 1 else _("{first} to {last}").format(first=first, last=last)
