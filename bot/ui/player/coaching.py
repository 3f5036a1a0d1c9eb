"""The house edge, hints, the strategy chart and statistics."""

import io

import discord

from bot.engine.coaching import HintRequest
from bot.game.hand import Move
from bot.game.people import Person
from bot.game.rules import Rules
from bot.game.stats import Stats
from bot.odds.results import Advice, Edge, Unpriced
from bot.ui.layout.components import Layout, layout, picture, separator
from bot.ui.table.hands import decision_line
from bot.ui.table.style import Style
from bot.ui.words.refusals import explain
from bot.ui.words.text import chips, count, dotted, lines, signed, verbatim
from bot.ui.words.vocabulary import vocabulary_of

PICTURE = "chart.png"


def picture_file(png: bytes) -> discord.File:
    return discord.File(io.BytesIO(png), PICTURE)


def edge_note(edge: Edge) -> str:
    if isinstance(edge, Unpriced):
        return f"-# {explain(edge)}"
    if edge is None:
        return "-# The house edge is still being worked out. Ask again in a moment."
    per_10k = f"about {abs(edge) * 10_000:,.0f} of every 10,000 chips bet"
    if edge < 0:
        gist = f"⚠️ **These rules favour the players**, by {-edge:.2%}: they win {per_10k}."
    else:
        gist = f"**House edge: {edge:.2%}.** The house keeps {per_10k}."
    return f"{gist}\n-# For the first round of a fresh shoe, with perfect play and no insurance."


def edge_change(before: Edge, after: Edge) -> str | None:
    if not (isinstance(before, float) and isinstance(after, float)) or before == after:
        return None
    points = f"{abs(after - before) * 100:.2f}"
    if points == "0.00":
        return "That barely moves the house edge."
    if after > before:
        return f"That adds **{points} points** to the house edge."
    return f"That takes **{points} points** off the house edge."


def hint_layout(request: HintRequest, advice: Advice, style: Style) -> Layout:
    view, seat = request.view, request.view.seats[request.seat]
    words, bust = vocabulary_of(view.rules), advice.bust_chance
    basis = "every card seen" if view.rules.hints == "counting" else "a full shoe"
    return layout(
        lines(
            f"### 💡 Best move: {words.moves[advice.best]}",
            decision_line(view, seat, style),
            _reason(advice),
        ),
        separator(),
        lines(
            "-# Chips won or lost, on average",
            *(f"**{signed(round(gain))}** {words.moves[move]}" for move, gain in advice.ranking),
        ),
        None if bust is None else f"Chance that a card busts you: **{bust:.0%}**",
        f"-# Worked out from {basis}. A hinted move doesn't count toward your accuracy.",
    )


def strategy_layout(rules: Rules) -> Layout:
    return layout(
        picture(PICTURE, f"The best {vocabulary_of(rules).game} move for each hand at this table"),
        "-# Worked out for this table's rules. A hint also weighs your exact cards, so in a close "
        "call it may differ.",
    )


def stats_layout(person: Person, stats: Stats, ungraded: int, *, with_picture: bool) -> Layout:
    title = f"## {verbatim(person.name)}'s statistics"
    pending = f"-# {count(ungraded, 'more round')} still to be graded." if ungraded else None
    if not stats.rounds:
        return layout(title, pending or "No rounds yet. Start with `/blackjack play`.")
    losses = stats.rounds - stats.wins - stats.pushes
    now = (
        f"{abs(stats.streak)} {'won' if stats.streak > 0 else 'lost'} now" if stats.streak else None
    )
    accuracy = "No unhinted decisions yet."
    if stats.decisions:
        share = stats.best_moves / stats.decisions
        accuracy = f"Best move in **{share:.1%}** of {count(stats.decisions, 'decision')}"
    return layout(
        lines(
            title,
            f"**{signed(stats.net)}** in {count(stats.rounds, 'round')}",
            f"{stats.wins:,} won · {stats.pushes:,} tied · {losses:,} lost",
            f"{count(stats.naturals, 'blackjack')} · biggest win {chips(stats.biggest_win)}",
            "Streaks: " + dotted(f"{stats.best_streak} won", f"{stats.worst_streak} lost", now),
            accuracy,
            f"Expected from that play: {signed(round(stats.expected))}",
            f"Luck: **{signed(round(stats.luck))}**",
        ),
        picture(PICTURE, "Actual and expected winnings, round by round") if with_picture else None,
        pending,
    )


def _reason(advice: Advice) -> str:
    natural, bust = _share(advice.dealer_natural_chance), advice.bust_chance or 0
    match advice.best:
        case Move.INSURE:
            return f"The dealer has blackjack {natural}, and insurance needs only 1 in 3."
        case Move.DECLINE if Move.INSURE not in advice.gains:
            return "You have no chips to insure with."
        case Move.DECLINE:
            return f"The dealer has blackjack {natural}, and insurance needs more than 1 in 3."
        case Move.DOUBLE:
            return "You're the favourite here, so it pays to have more chips on the table."
        case Move.SPLIT:
            return "These cards do better apart than together."
        case Move.SURRENDER:
            return "Playing on loses more than half your bet, on average."
        case Move.STAND:
            dealer = _share(advice.dealer_bust_chance or 0)
            return f"Another card hurts more than it helps, and the dealer busts {dealer}."
        case Move.HIT if bust == 0:
            return "Another card can't bust you, and may well help."
        case Move.HIT:
            return "It's a risk, but this hand isn't strong enough to stop on."


def _share(chance: float) -> str:
    return f"{chance:.0%} of the time" if chance in (0, 1) else f"{chance:.1%} of the time"
