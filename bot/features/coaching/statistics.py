"""The message that shows a player's statistics."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.engine.transaction import Transaction
from bot.features.coaching.messages import charts
from bot.features.coaching.store import Habit
from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.game.rules import CLASSIC
from bot.game.stats import SideTotals, Stats
from bot.store.displays import Place
from bot.ui.layout.components import Component, Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.table.menu import MenuButton
from bot.ui.words.advice import cost_in_words, rounded, spot_in_words
from bot.ui.words.currency import marked, money
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import dotted, lines, number, percent, signed, verbatim
from bot.ui.words.vocabulary import VOCABULARIES, move_at

TELL_MISTAKES = Route[bool]("tell-slips")
STATS = Route[()]("stats")
DRILL_HABITS = Route[()]("drill-habits")

_HOT_STREAK = 3


class Coaching(NamedTuple):
    """The coaching that is shown only with a player's own statistics."""

    habits: Sequence[Habit]
    tells_of_mistakes: bool


def menu_entry(tx: Transaction, place: Place, player: PlayerId) -> MenuButton:
    """The Stats button, for the menu at a player's own table."""
    return MenuButton(Phrase("Stats", "button"), STATS())


def stats_layout(
    person: Person, stats: Stats, ungraded: int, coaching: Coaching | None, *, with_picture: bool
) -> Layout:
    title = _("## {name}'s stats").format(name=verbatim(person.name))
    pending = _pending(ungraded) if ungraded else None
    if not stats.rounds:
        none_yet = pending or _("No rounds yet. Type `/bj` to play one.")
        return layout(title, none_yet, *(_coaching(coaching) if coaching else ()))
    losses = stats.rounds - stats.wins - stats.pushes
    streaks = dotted(_won(stats.best_streak), _lost(stats.worst_streak))
    (chart,) = charts(1, _("A chart of actual winnings and of winnings with average luck"))
    return layout(
        lines(
            title,
            ngettext(
                "**{net}** in {rounds} round", "**{net}** in {rounds} rounds", stats.rounds
            ).format(net=marked(signed(stats.net)), rounds=number(stats.rounds)),
            dotted(_won(stats.wins), _pushes(stats.pushes), _lost(losses)),
            dotted(
                *_naturals(stats), _("biggest win {amount}").format(amount=money(stats.biggest_win))
            ),
            _("Longest streaks: {streaks}").format(streaks=streaks),
            _current_streak(stats.streak),
            _accuracy(stats),
            _("With average luck: {net}").format(net=signed(rounded(stats.expected))),
            _("Luck: **{net}**").format(net=signed(rounded(stats.luck))),
            _side_bets(stats.side) if stats.side.bets else None,
        ),
        chart if with_picture else None,
        pending,
        *(_coaching(coaching) if coaching else ()),
    )


def mistakes_told(wanted: bool) -> str:
    """The reply to turning the pointing out of mistakes on or off."""
    if not wanted:
        return _("I won't point out your mistakes. **Review** still shows them.")
    return _("I'll point out each mistake at your own table right away, unless hints are off.")


def tell_mistakes_button(tells_of_mistakes: bool) -> Component:
    # Translators: Two buttons that switch off and on the notes that point out each mistake.
    label = _("Stop coaching me") if tells_of_mistakes else _("Coach me as I play")
    return button(label, TELL_MISTAKES(not tells_of_mistakes))


def _coaching(coaching: Coaching) -> list[str | Component]:
    tell = tell_mistakes_button(coaching.tells_of_mistakes)
    if not coaching.habits:
        return [row(tell)]
    drill = button(_("Practice these"), DRILL_HABITS(), ButtonStyle.primary)
    habits = lines(_("### Your costliest mistakes"), *map(_habit, coaching.habits))
    return [habits, row(drill), row(tell)]


def _habit(habit: Habit) -> str:
    position = habit.mistake.position
    # Translators: As in "Stand on hard 16 against 10".
    what = _("**{move}** on {spot}").format(
        move=move_at(position, habit.mistake.move),
        spot=spot_in_words(habit.mistake.spot, position.rules),
    )
    times = ngettext("{count} time", "{count} times", habit.times).format(count=number(habit.times))
    # Translators: What one kind of mistake has cost in all, as in "cost 12 chips".
    cost = _("cost {amount}").format(amount=cost_in_words(habit.cost, money))
    return lines(what, f"-# {dotted(times, cost)}")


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
    luck = _("with average luck {expected} · luck **{luck}**").format(
        expected=signed(rounded(side.expected)), luck=signed(rounded(side.luck))
    )
    return lines(
        dotted(result, luck),
        _("-# Side bets count in the total. They don't count in accuracy, luck or the chart."),
    )


def _pending(rounds: int) -> str:
    return ngettext(
        "-# {rounds} more round will be added soon.",
        "-# {rounds} more rounds will be added soon.",
        rounds,
    ).format(rounds=number(rounds))


def _won(rounds: int) -> str:
    return ngettext("{rounds} won", "{rounds} won", rounds).format(rounds=number(rounds))


def _pushes(rounds: int) -> str:
    return ngettext("{rounds} push", "{rounds} pushes", rounds).format(rounds=number(rounds))


def _lost(rounds: int) -> str:
    return ngettext("{rounds} lost", "{rounds} lost", rounds).format(rounds=number(rounds))


def _current_streak(streak: int) -> str | None:
    if not streak:
        return None
    rounds = _won(streak) if streak > 0 else _lost(-streak)
    # Translators: As in "Current streak: 3 won".
    said = _("Current streak: {rounds}").format(rounds=rounds)
    return f"{said} 🔥" if streak >= _HOT_STREAK else said


def _accuracy(stats: Stats) -> str:
    if not stats.decisions:
        return _("Accuracy: no moves without a hint yet")
    return ngettext(
        "Accuracy: **{share}** over {moves} move",
        "Accuracy: **{share}** over {moves} moves",
        stats.decisions,
    ).format(share=percent(stats.best_moves / stats.decisions, 1), moves=number(stats.decisions))
