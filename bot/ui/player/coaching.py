"""The house edge, hints and the strategy chart."""

import io

import discord

from bot.engine.coaching import HintRequest
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.odds.results import Advice, Edge, Unpriced
from bot.ui.layout.components import Layout, button, layout, picture, row, separator
from bot.ui.player.chart_words import CHART_IN_WORDS
from bot.ui.table.hands import decision_line
from bot.ui.table.style import Style
from bot.ui.words.language import _
from bot.ui.words.refusals import explain
from bot.ui.words.text import (
    decimal,
    lines,
    percent,
    sentences,
    signed,
)
from bot.ui.words.vocabulary import vocabulary_of

PICTURE = "chart.png"


def picture_file(png: bytes) -> discord.File:
    return discord.File(io.BytesIO(png), PICTURE)


def edge_note(edge: Edge) -> str:
    if isinstance(edge, Unpriced):
        return f"-# {explain(edge)}"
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
    words, bust = vocabulary_of(view.rules), advice.bust_chance
    if view.rules.hints == "counting":
        basis = _("-# Worked out from every card seen.")
    else:
        basis = _("-# Worked out from a full shoe.")
    return layout(
        lines(
            _("### 💡 Best move: {move}").format(move=words.move(advice.best)),
            decision_line(view, seat, style),
            _reason(advice),
        ),
        separator(),
        lines(
            _("-# Chips won or lost, on average"),
            *(f"**{signed(round(gain))}** {words.move(move)}" for move, gain in advice.ranking),
        ),
        None
        if bust is None
        else _("Chance that a card busts you: **{chance}**").format(chance=percent(bust)),
        sentences(basis, _("A hinted move doesn't count toward your accuracy.")),
    )


def strategy_layout(rules: Rules) -> Layout:
    game = vocabulary_of(rules).game
    return layout(
        picture(
            PICTURE,
            _(
                "A chart of the best {game} move for each hand. The button In words reads it out."
            ).format(game=game),
        ),
        _(
            "-# Worked out for this table's rules. A hint also weighs your exact cards, so in a "
            "close call it may differ."
        ),
        row(button(_("In words"), CHART_IN_WORDS())),
    )


def _reason(advice: Advice) -> str:
    natural, bust = _share(advice.dealer_natural_chance), advice.bust_chance or 0
    match advice.best:
        case Move.INSURE:
            return _(
                "The dealer has blackjack {share} of the time, and insurance needs only 1 in 3."
            ).format(share=natural)
        case Move.DECLINE if Move.INSURE not in advice.gains:
            return _("You have no chips to insure with.")
        case Move.DECLINE:
            return _(
                "The dealer has blackjack {share} of the time, and insurance needs more than "
                "1 in 3."
            ).format(share=natural)
        case Move.DOUBLE:
            return _("You're the favourite here, so it pays to have more chips on the table.")
        case Move.SPLIT:
            return _("These cards do better apart than together.")
        case Move.SURRENDER:
            return _("Playing on loses more than half your bet, on average.")
        case Move.STAND:
            dealer = _share(advice.dealer_bust_chance or 0)
            return _(
                "Another card hurts more than it helps, and the dealer busts {share} of the time."
            ).format(share=dealer)
        case Move.HIT if bust == 0:
            return _("Another card can't bust you, and may well help.")
        case Move.HIT:
            return _("It's a risk, but this hand isn't strong enough to stop on.")


def _share(chance: float) -> str:
    return percent(chance, 0 if chance in (0, 1) else 1)
