"""The daily puzzle's result, for its player and as it is shared."""

from bot.features.training.service import DrillStatus
from bot.game.people import Person
from bot.game.training import DAILY_HANDS
from bot.ui.layout.components import BLURPLE, Layout, layout
from bot.ui.table.style import PLAIN, Style
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import lines, medal, number, relative_time, sentences


def shared_daily(person: Person, day: int, answers: str, style: Style) -> Layout:
    date = f"<t:{_noon(day)}:D>"
    title = _("**{name}** played the daily puzzle for {date}.").format(
        name=PLAIN.name(person), date=date
    )
    return layout(
        lines(title, _score(answers, style)),
        _("-# Try it with `/blackjack train drill:daily`"),
        colour=BLURPLE,
    )


def daily_result(status: DrillStatus) -> str:
    progress = status.progress
    names = PLAIN.among(each.person for each in status.board)
    board = (
        f"{medal(each.rank)} {names.name(each.person)} · **{each.score}**" for each in status.board
    )
    finished = ngettext(
        "**Today's leaderboard** · {count} player",
        "**Today's leaderboard** · {count} players",
        status.finished,
    ).format(count=number(status.finished))
    days = ngettext(
        "You've played {days} daily puzzle.",
        "You've played {days} daily puzzles.",
        progress.days_played,
    ).format(days=number(progress.days_played))
    # Translators: {when} is like "in 5 hours".
    following = _("The next one comes {when}.").format(
        when=relative_time(_noon(progress.day) + 43_200)
    )
    return lines(
        f"### {_score(status.daily, PLAIN)}",
        _praise(status.daily),
        sentences(days, following),
        finished if status.board else None,
        *board,
    )


def _praise(answers: str) -> str:
    misses = answers.count("0")
    if not misses:
        return _("🏆 **A perfect score!**")
    return (
        _("**Nearly perfect!**") if misses == 1 else _("These are tough hands. Thanks for playing!")
    )


def _score(answers: str, style: Style) -> str:
    squares = "" if style.spoken else answers.replace("1", "🟩").replace("0", "🟥")
    # Translators: A score, as in "4 of 5".
    return sentences(
        squares, _("{right} of {hands}").format(right=answers.count("1"), hands=DAILY_HANDS)
    )


def _noon(day: int) -> int:
    """Noon UTC on a day, which falls on the same date in nearly every time zone."""
    return day * 86_400 + 43_200
