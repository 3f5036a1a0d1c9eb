"""The house edge, hints and the strategy chart."""

import io
from collections.abc import Sequence

import discord

from bot.features.coaching.chart_words import CHART_IN_WORDS, chart_key
from bot.features.coaching.service import HintRequest
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.spots import Position
from bot.odds.results import Advice, Edge, Verdict
from bot.ui.layout.components import Component, Layout, button, layout, picture, row, separator
from bot.ui.layout.routes import Route
from bot.ui.table.hands import decision_line
from bot.ui.table.style import Style
from bot.ui.words.advice import about, count_in_words, reason, reason_for, spot_in_words
from bot.ui.words.language import _
from bot.ui.words.text import (
    decimal,
    lines,
    percent,
    sentences,
    signed,
)
from bot.ui.words.vocabulary import move_at, vocabulary_of

MASTERY = Route[str]("mastery")  # With a preset, or none for the channel's game.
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
            "⚠️ **These rules favour the players**, by {edge}: they win about {chips} of every "
            "10,000 chips bet."
        ).format(edge=size, chips=per_10k)
    else:
        gist = _(
            "**House edge: {edge}.** The house keeps about {chips} of every 10,000 chips bet."
        ).format(edge=size, chips=per_10k)
    return lines(
        gist, _("-# For the first round of a fresh shoe, with perfect play and no insurance.")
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


def hint_layout(request: HintRequest, advice: Advice, style: Style) -> Layout:
    view, seat = request.view, request.view.seats[request.seat]
    position, bust = Position.at(view, request.seat), advice.bust_chance
    if view.rules.hints == "counting":
        basis = lines(count_in_words(view), _("-# Worked out from every card seen."))
    else:
        basis = _("-# Worked out from a full shoe.")
    return layout(
        lines(
            _("### 💡 Best move: {move}").format(move=move_at(position, advice.best)),
            decision_line(view, seat, style),
            reason(advice, position),
        ),
        separator(),
        lines(
            _("-# Chips won or lost, on average"),
            *(
                f"**{signed(round(gain))}** {move_at(position, move)}"
                for move, gain in advice.ranking
            ),
        ),
        None
        if bust is None or Move.HIT not in advice.gains
        else _("Chance that a card busts you: **{chance}**").format(chance=percent(bust)),
        sentences(basis, _("A hinted move doesn't count toward your accuracy.")),
    )


def mistake_note(verdict: Verdict) -> str:
    position = verdict.position
    if verdict.move is verdict.best:
        return _("💡 That was a slip: it was best to insure for the most.")
    mistake = _(
        "💡 That was a slip: on {spot}, **{best}** was best. It cost {cost} on average."
    ).format(
        spot=spot_in_words(verdict.spot, position),
        best=move_at(position, verdict.best),
        cost=about(verdict.cost),
    )
    return lines(mistake, f"-# {reason_for(verdict)}")


def strategy_layout(rules: Rules, sheets: int) -> Layout:
    game, key = vocabulary_of(rules).game, chart_key(rules)
    return layout(
        *charts(
            sheets,
            _(
                "A chart of the best {game} move for each hand. The button In words reads it out."
            ).format(game=game),
        ),
        _(
            "-# Worked out for this table's rules. A hint also weighs your exact cards, so in a "
            "close call it may differ. A move from this chart is never counted as a slip."
        ),
        row(
            button(_("In words"), CHART_IN_WORDS(key, 0)),
            button(_("What I've mastered"), CHART_MASTERY(key)),
        ),
    )
