"""Lays the table out as one Components V2 message."""

from discord import ui

from bot.game.chips import PlayerId
from bot.session.ports import Picture
from bot.ui.components import card
from bot.ui.table import hands, status
from bot.ui.table.buttons import button_rows
from bot.ui.table.style import PLAIN, TERSE, Style
from bot.ui.text import lines, relative_time
from bot.ui.vocabulary import vocabulary_of

TEXT_LIMIT = 4000


def table_message(picture: Picture) -> ui.LayoutView:
    for style in (PLAIN, TERSE):
        top, bottom = _texts(picture, style)
        if _length("".join(top + bottom)) <= TEXT_LIMIT:
            break
    # Discord holds the foot of the channel still, so text above the buttons can grow freely.
    return card(*top, ui.Separator(), *bottom, below=button_rows(picture.view))


def ping_text(players: tuple[PlayerId, ...], deadline: float) -> str:
    mentions = " ".join(f"<@{player}>" for player in players)
    return f"{mentions} the table is waiting for you. Time's up {relative_time(deadline)}."


def _texts(picture: Picture, style: Style) -> tuple[list[str], list[str]]:
    view, dealt = picture.view, picture.view.dealt
    if dealt:
        seats = (hands.seat_lines(dealt, seat, style) for seat in range(len(dealt.people)))
        top = [f"### {hands.dealer_line(dealt.round, style)}", *seats]
    else:
        top = [f"## {vocabulary_of(view.rules).game}\n-# New here? Try `/blackjack help`"]
    news = None if style.terse else status.notices(view, style)
    return top, [lines(status.status(picture, style), news), status.small_print(view, style)]


def _length(text: str) -> int:
    """In UTF-16 units: Discord does not say how it counts, and this is the stricter way."""
    return len(text.encode("utf-16-le")) // 2
