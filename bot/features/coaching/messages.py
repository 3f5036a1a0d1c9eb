"""The house edge, hints and the strategy chart."""

import io
from collections.abc import Iterator, Sequence

import discord

from bot.features.coaching.chart_words import CHART_IN_WORDS, chart_key
from bot.features.coaching.glossary import glossary_button
from bot.features.coaching.index_plays import index_plays_button
from bot.features.coaching.service import HintRequest
from bot.game.chips import CHIP
from bot.game.rules import Rules
from bot.game.spots import Position
from bot.odds.results import Advice, Chart, CountedMove, Edge, Verdict
from bot.ui.layout.components import Component, Layout, button, layout, picture, row, separator
from bot.ui.layout.routes import Route
from bot.ui.table.hands import decision_line
from bot.ui.table.style import Style
from bot.ui.words.advice import (
    cost_in_words,
    count_in_words,
    index_play_line,
    places_to_tell_apart,
    spot_in_words,
    with_sign,
)
from bot.ui.words.charts import strategy_labels
from bot.ui.words.currency import money
from bot.ui.words.language import _
from bot.ui.words.reasons import next_best, reason, reason_for
from bot.ui.words.text import decimal, lines, percent, sentences
from bot.ui.words.vocabulary import move_at, vocabulary_of

MASTERY = Route[str]("mastery")  # With a preset, or none for the player's training rules.
CHART_MASTERY = Route[str]("chart-mastery")  # With `chart_key`.


def picture_files(pngs: Sequence[bytes]) -> list[discord.File]:
    return [discord.File(io.BytesIO(png), _filename(at)) for at, png in enumerate(pngs)]


def charts(count: int, description: str) -> list[Component]:
    """The chart pictures, one under another, because a gallery would crop them."""
    return [picture(_filename(at), description) for at in range(count)]


def _filename(position: int) -> str:
    return f"chart-{position + 1}.png" if position else "chart.png"


def edge_note(edge: Edge) -> str:
    if edge is None:
        return _("-# The house edge is still being worked out. Ask again in a moment.")
    size, per_10k = percent(abs(edge), 2), decimal(abs(edge) * 10_000, 0)
    if edge < 0:
        gist = _(
            "⚠️ **These rules favor the players** by {edge}. On average, they win {amount} for "
            "every 10,000 that they bet."
        ).format(edge=size, amount=per_10k)
    else:
        gist = _(
            "**House edge: {edge}.** On average, the house keeps {amount} of every 10,000 that "
            "you bet."
        ).format(edge=size, amount=per_10k)
    return lines(
        gist, _("-# For the first round after a shuffle, with perfect play and no insurance.")
    )


def edge_change(before: Edge, after: Edge) -> str | None:
    """A sentence on how a change of rules moved the house edge, if it is known to have moved."""
    if not (isinstance(before, float) and isinstance(after, float)) or before == after:
        return None
    points = decimal(abs(after - before) * 100, 2)
    if points == decimal(0, 2):
        return _("That barely moves the house edge.")
    if after > before:
        # Translators: Percentage points, always with two decimals.
        return _("That adds **{points} points** to the house edge.").format(points=points)
    return _("That takes **{points} points** off the house edge.").format(points=points)


def hint_layout(
    request: HintRequest, advice: Advice, counted: CountedMove | None, style: Style
) -> Layout:
    """A hint. `counted` is what the index plays say, at a table whose hints count cards."""
    view, seat = request.view, request.view.seats[request.seat]
    position, is_counting = Position.at(view, request.seat), view.rules.hints == "counting"
    if is_counting:
        basis = _("-# This hint uses every card seen since the shuffle.")
    else:
        basis = _("-# This hint doesn't count cards.")
    return layout(
        lines(
            _("### 💡 Best move: {move}").format(move=move_at(position, advice.best)),
            decision_line(view, seat, style),
            reason(advice, position, next_best(advice)),
        ),
        separator(),
        lines(_("-# What each move wins or loses, on average"), *_averages(advice, position)),
        lines(count_in_words(view), *_index_plays(counted, advice, position))
        if is_counting
        else None,
        sentences(basis, _("A hinted move doesn't count toward your accuracy.")),
        row(glossary_button()),
    )


def _averages(advice: Advice, position: Position) -> Iterator[str]:
    """Yield a line for each move, with only as many decimals as tell the best from the rest."""
    best = advice.gains[advice.best]
    gap = min((best - gain for gain in advice.gains.values() if gain < best), default=0)
    places = places_to_tell_apart(gap / CHIP)
    for move, gain in advice.ranking:
        yield f"**{with_sign(gain / CHIP, places)}** {move_at(position, move)}"


def _index_plays(counted: CountedMove | None, advice: Advice, position: Position) -> Iterator[str]:
    if not (counted and counted.plays):
        return
    yield from (index_play_line(play, position.rules) for play in counted.plays)
    if advice.gains[counted.move] < advice.gains[advice.best]:
        yield _("-# The index says {move}, but this hint knows the exact cards left.").format(
            move=move_at(position, counted.move)
        )


def mistake_note(verdict: Verdict) -> Layout:
    """The private note that points out a mistake as soon as it is made."""
    position, cost = verdict.position, cost_in_words(verdict.cost, money)
    if verdict.move is verdict.best:
        better = _("💡 Full insurance was the best move.")
    else:
        better = _("💡 On {spot}, **{best}** was the best move.").format(
            spot=spot_in_words(verdict.spot, position.rules), best=move_at(position, verdict.best)
        )
    return layout(
        lines(
            sentences(better, _("That mistake costs {cost} on average.").format(cost=cost)),
            f"-# {reason_for(verdict)}",
        ),
        row(glossary_button()),
    )


def strategy_layout(rules: Rules, chart: Chart) -> Layout:
    game, key = vocabulary_of(rules).game, chart_key(rules)
    description = _(
        "The basic strategy chart for {game}. The In words button shows it as text."
    ).format(game=game)
    return layout(
        *charts(len(chart.grids), description),
        _legend(rules, chart),
        _(
            "-# Under these rules, following the chart is never a mistake. A hint also looks at "
            "your exact cards, so it can differ on a close call."
        ),
        row(button(_("In words"), CHART_IN_WORDS(key, 0)), glossary_button()),
        row(index_plays_button(rules), button(_("My progress"), CHART_MASTERY(key))),
    )


def _legend(rules: Rules, chart: Chart) -> str:
    """What the chart's letters mean. The picture says so too, but a phone draws it very small."""
    labels = strategy_labels(rules)
    meanings = {each.letters: each.meaning for grid in chart.grids for each in labels.key(grid)}
    notes = dict.fromkeys(note for grid in chart.grids for note in labels.notes(grid))
    return lines(
        *(f"**{letters}** {meaning}" for letters, meaning in sorted(meanings.items())),
        f"-# {sentences(*notes)}",
    )
