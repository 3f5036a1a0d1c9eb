"""The message that shows a player's statistics."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.features.coaching.messages import charts
from bot.features.coaching.store import Habit
from bot.game.people import Person
from bot.game.rules import CLASSIC
from bot.game.stats import SideTotals, Stats
from bot.ui.layout.components import Component, Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.words.advice import about, spot_in_words
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import chips, dotted, lines, number, percent, signed, verbatim
from bot.ui.words.vocabulary import VOCABULARIES, move_at

TELL_MISTAKES = Route[bool]("tell-slips")
DRILL_HABITS = Route[()]("drill-habits")


class Coaching(NamedTuple):
    """The coaching that is shown only with a player's own statistics."""

    habits: Sequence[Habit]
    tells_of_mistakes: bool


def stats_layout(
    person: Person, stats: Stats, ungraded: int, coaching: Coaching | None, *, with_picture: bool
) -> Layout:
    title = _("## {name}'s statistics").format(name=verbatim(person.name))
    pending = _pending(ungraded) if ungraded else None
    if not stats.rounds:
        none_yet = pending or _("No rounds yet. Start with `/blackjack play`.")
        return layout(title, none_yet, *(_coaching(coaching) if coaching else ()))
    losses = stats.rounds - stats.wins - stats.pushes
    records = dotted(_won(stats.best_streak), _lost(stats.worst_streak))
    (chart,) = charts(1, _("Actual and expected winnings, round by round"))
    return layout(
        lines(
            title,
            ngettext(
                "**{net}** in {rounds} round", "**{net}** in {rounds} rounds", stats.rounds
            ).format(net=signed(stats.net), rounds=number(stats.rounds)),
            dotted(_won(stats.wins), _tied(stats.pushes), _lost(losses)),
            dotted(
                *_naturals(stats), _("biggest win {chips}").format(chips=chips(stats.biggest_win))
            ),
            _("Record streaks: {streaks}").format(streaks=records),
            _running(stats.streak),
            _accuracy(stats),
            _("Expected from that play: {net}").format(net=signed(round(stats.expected))),
            _("Luck: **{net}**").format(net=signed(round(stats.luck))),
            _side_bets(stats.side) if stats.side.bets else None,
        ),
        chart if with_picture else None,
        pending,
        *(_coaching(coaching) if coaching else ()),
    )


def mistakes_told(wanted: bool) -> str:
    """The reply to turning the pointing out of mistakes on or off."""
    if not wanted:
        return _("I'll keep quiet about slips. **Review** still shows them.")
    return _(
        "At your solo table I'll tell you of each slip straight away, unless hints are off there."
    )


def tell_mistakes_button(tells_of_mistakes: bool) -> Component:
    label = _("Stop telling me of slips") if tells_of_mistakes else _("Tell me of slips")
    return button(label, TELL_MISTAKES(not tells_of_mistakes))


def _coaching(coaching: Coaching) -> list[str | Component]:
    tell = tell_mistakes_button(coaching.tells_of_mistakes)
    if not coaching.habits:
        return [row(tell)]
    drill = button(_("Drill these"), DRILL_HABITS(), ButtonStyle.primary)
    return [lines(_("### What costs you most"), *map(_habit, coaching.habits)), row(drill, tell)]


def _habit(habit: Habit) -> str:
    position = habit.mistake.position
    # Translators: As in "Stand on hard 16 against 10".
    what = _("**{move}** on {spot}").format(
        move=move_at(position, habit.mistake.move),
        spot=spot_in_words(habit.mistake.spot, position),
    )
    times = ngettext("{count} time", "{count} times", habit.times).format(count=number(habit.times))
    return lines(what, f"-# {dotted(times, about(habit.cost))}")


def _naturals(stats: Stats) -> list[str]:
    """The counts of naturals, by name. Games that use the same name share a count."""
    by_game = Counter(stats.naturals_by_game)
    by_game[CLASSIC.variant] = stats.naturals - by_game.total()
    named = {VOCABULARIES[game].naturals(1): VOCABULARIES[game] for game in by_game}
    counts = (
        (words, sum(n for game, n in by_game.items() if VOCABULARIES[game].naturals(1) == name))
        for name, words in named.items()
    )
    return [words.naturals(count) for words, count in counts if count or not stats.naturals]


def _side_bets(side: SideTotals) -> str:
    result = ngettext(
        "**{net}** on {count} side bet", "**{net}** on {count} side bets", side.bets
    ).format(net=signed(side.net), count=number(side.bets))
    luck = _("expected {expected}, luck **{luck}**").format(
        expected=signed(round(side.expected)), luck=signed(round(side.luck))
    )
    return lines(
        dotted(result, luck),
        _("-# Side bets are in your total, but not in your accuracy, luck or chart."),
    )


def _pending(rounds: int) -> str:
    return ngettext(
        "-# {rounds} more round still to be graded.",
        "-# {rounds} more rounds still to be graded.",
        rounds,
    ).format(rounds=number(rounds))


def _won(rounds: int) -> str:
    return ngettext("{rounds} won", "{rounds} won", rounds).format(rounds=number(rounds))


def _tied(rounds: int) -> str:
    return ngettext("{rounds} tied", "{rounds} tied", rounds).format(rounds=number(rounds))


def _lost(rounds: int) -> str:
    return ngettext("{rounds} lost", "{rounds} lost", rounds).format(rounds=number(rounds))


def _running(streak: int) -> str | None:
    rounds = abs(streak)
    if streak > 0:
        return ngettext("Now: {rounds} won", "Now: {rounds} won in a row", rounds).format(
            rounds=rounds
        )
    if streak < 0:
        return ngettext("Now: {rounds} lost", "Now: {rounds} lost in a row", rounds).format(
            rounds=rounds
        )
    return None


def _accuracy(stats: Stats) -> str:
    if not stats.decisions:
        return _("No unhinted decisions yet.")
    return ngettext(
        "Best move in **{share}** of {decisions} decision",
        "Best move in **{share}** of {decisions} decisions",
        stats.decisions,
    ).format(
        share=percent(stats.best_moves / stats.decisions, 1), decisions=number(stats.decisions)
    )
