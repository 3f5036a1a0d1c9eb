"""The daily puzzle's result, for its player and as it is shared."""

from bot.features.training.service import DrillStatus
from bot.game.people import Person
from bot.game.training import (
    DAILY_HANDS,
)
from bot.ui.layout.components import (
    BLURPLE,
    Layout,
    layout,
)
from bot.ui.table.style import PLAIN, Style
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import lines, medal, number, relative_time, sentences


def shared_daily(person: Person, day: int, answers: str, style: Style) -> Layout:
    date = f"<t:{_noon(day)}:D>"
    title = _("**{name}** played the daily for {date}.").format(name=PLAIN.name(person), date=date)
    return layout(
        lines(title, _score(answers, style)),
        _("-# Try it with `/blackjack train drill:daily`"),
        colour=BLURPLE,
    )


def daily_result(standing: DrillStatus) -> str:
    progress = standing.progress
    names = PLAIN.among(each.person for each in standing.board)
    board = (
        f"{medal(each.rank)} {names.name(each.person)} · **{each.score}**"
        for each in standing.board
    )
    finished = ngettext(
        "**Today in this server**, where {count} has played",
        "**Today in this server**, where {count} have played",
        standing.finished,
    ).format(count=number(standing.finished))
    days = ngettext(
        "You've played on {days} day.", "You've played on {days} days.", progress.days_played
    ).format(days=number(progress.days_played))
    following = _("The next comes {when}.").format(when=relative_time(_noon(progress.day) + 43_200))
    return lines(
        f"### {_score(standing.daily, PLAIN)}",
        sentences(days, following),
        finished if standing.board else None,
        *board,
    )


def _score(answers: str, style: Style) -> str:
    squares = "" if style.spoken else answers.replace("1", "🟩").replace("0", "🟥")
    return sentences(
        squares, _("{right} of {hands}").format(right=answers.count("1"), hands=DAILY_HANDS)
    )


def _noon(day: int) -> int:
    """Noon UTC on a day, which falls on the same date in nearly every time zone."""
    return day * 86_400 + 43_200
