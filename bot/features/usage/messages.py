"""The usage report: play by day, where chips come from and go, and the biggest winners."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.features.admin.log_words import REASONS
from bot.features.tournaments.time_words import MONTHS
from bot.features.usage.service import DAYS_SHOWN, Supply, Usage, Winner
from bot.features.usage.store import Day
from bot.game.chips import CHIP, Chips, Reason
from bot.game.parsing.durations import SECONDS
from bot.pictures.labels import Bars, DailyBars
from bot.ui.layout.components import Layout, Picture, button, layout, row, separator
from bot.ui.layout.routes import Route
from bot.ui.table.style import PLAIN
from bot.ui.words.currency import marked, money
from bot.ui.words.language import Phrase, _, ngettext, pgettext
from bot.ui.words.text import bold, chips, dotted, lines, number, sentences, signed

BY_DAY = Route[()]("usage-by-day")
ALL_TIME = Route[()]("usage-all-time")

# The report shows only the difference between wins and losses, which the ledger has no word for.
_REASONS = REASONS | {
    Reason.WIN: Phrase("won from the house", "why chips moved"),
    Reason.LOSS: Phrase("lost to the house", "why chips moved"),
}


def report(usage: Usage, png: bytes | None) -> Layout:
    """The whole report. Without a chart, each day's figures are given in words."""
    days, played = usage.days, has_play(usage.days)
    picture = Picture("usage.png", png, _chart_in_words(days)) if png else None
    buttons = [button(pgettext("button", "Each day"), BY_DAY())] if picture else []
    buttons.append(button(pgettext("button", "All time"), ALL_TIME()))
    return layout(
        lines(
            ngettext("## The last {days} day", "## The last {days} days", DAYS_SHOWN).format(
                days=number(DAYS_SHOWN)
            ),
            *(_totals(usage) if played else [_("Nobody has played. `/bj 100` deals a hand.")]),
        ),
        picture.component() if picture else _each_day(days) if played else None,
        separator(),
        _supply(usage.supply),
        separator() if usage.winners else None,
        _winners(usage.winners) if usage.winners else None,
        row(*buttons),
        picture=picture,
    )


def by_day(days: Sequence[Day]) -> Layout:
    """The chart's figures in words."""
    return layout(_("## Each day"), _each_day(days))


def all_time(supply: Supply) -> Layout:
    return layout(_("## All time"), _supply(supply))


def has_play(days: Sequence[Day]) -> bool:
    return any(day.rounds for day in days)


def chart(days: Sequence[Day]) -> DailyBars:
    """The figures and words that the chart is drawn from."""
    players = Bars(title=_("Players each day"), values=tuple(day.players for day in days))
    rounds = Bars(title=_("Rounds each day"), values=tuple(day.rounds for day in days))
    return DailyBars(dates=tuple(map(_date, days)), charts=(players, rounds))


def _totals(usage: Usage) -> list[str]:
    today = usage.days[-1]
    return [
        bold(_play(usage.players, sum(day.rounds for day in usage.days))),
        _("Today: {figures}").format(figures=_play(today.players, today.rounds)),
        _("-# Days start at midnight UTC. Practice isn't counted."),
    ]


def _each_day(days: Sequence[Day]) -> str:
    played = (day for day in reversed(days) if day.rounds)
    return lines(
        # Translators: The heading of a list whose lines read like "3 Feb · 12 · 340".
        _("-# Day · players · rounds"),
        *(dotted(bold(_date(day)), number(day.players), number(day.rounds)) for day in played),
        None if all(day.rounds for day in days) else _("-# Days with no play are left out."),
    )


def _chart_in_words(days: Sequence[Day]) -> str:
    busiest = max(reversed(days), key=lambda day: day.rounds)
    return sentences(
        _("Bar charts of the players and rounds on each day."),
        _("The busiest day was {date}: {figures}.").format(
            date=_date(busiest), figures=_play(busiest.players, busiest.rounds)
        ),
        _("The Each day button lists every figure."),
    )


def _supply(supply: Supply) -> str:
    def reasons(amounts: Counter[Reason]) -> list[str]:
        return [
            dotted(str(_REASONS[reason]), bold(chips(amount)))
            for reason, amount in amounts.most_common()
        ]

    return lines(
        # Translators: Chips that came into the server, as from the daily. A list of causes follows.
        _("### Created: {amount}").format(amount=money(supply.created.total())),
        *reasons(supply.created),
        # Translators: Chips that left the server, as in the shop. A list of causes follows.
        _("### Destroyed: {amount}").format(amount=money(supply.destroyed.total())),
        *reasons(supply.destroyed),
        _("-# In circulation now: {amount}").format(amount=money(supply.held)),
    )


def _winners(winners: Sequence[Winner]) -> str:
    names = PLAIN.among(each.person for each in winners)

    def entry(place: int, winner: Winner) -> str:
        expected: Chips = round(winner.expected / CHIP) * CHIP
        detail = dotted(
            _rounds(winner.rounds + winner.ungraded),
            # Translators: What a player's bets would win or lose with average luck.
            _("expected {amount}").format(amount=signed(expected)),
            _("still counting") if winner.ungraded else None,
        )
        won = marked(signed(winner.net))
        return lines(f"{place}\\. {names.name(winner.person)} · **{won}**", f"-# {detail}")

    return lines(
        _("### Biggest winners this season"),
        *(entry(place, winner) for place, winner in enumerate(winners, 1)),
        _("-# Expected is what the same bets and moves would win with average luck."),
    )


def _play(players: int, rounds: int) -> str:
    people = ngettext("{count} player", "{count} players", players).format(count=number(players))
    return dotted(people, _rounds(rounds))


def _rounds(rounds: int) -> str:
    return ngettext("{count} round", "{count} rounds", rounds).format(count=number(rounds))


def _date(day: Day) -> str:
    date = datetime.fromtimestamp(day.number * SECONDS["days"], UTC)
    names = str([*MONTHS.values()][date.month - 1]).split(",")
    # Translators: A short date, such as "3 Feb".
    return _("{day} {month}").format(day=date.day, month=min(map(str.strip, names), key=len))
