"""Lays the table out as one Components V2 message."""

from discord import ui

from bot.game.chips import PlayerId
from bot.session.ports import Picture
from bot.ui.components import card
from bot.ui.table import hands, status
from bot.ui.table.buttons import button_rows
from bot.ui.table.style import PLAIN, TERSE, Style
from bot.ui.text import TEXT_LIMIT, length, lines, relative_time
from bot.ui.vocabulary import vocabulary_of


def table_message(picture: Picture) -> ui.LayoutView:
    for style in (PLAIN, TERSE):
        top, bottom = _texts(picture, style)
        if length("".join(top + bottom)) <= TEXT_LIMIT:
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
    news = status.notices(view, style)
    return top, [lines(status.status(picture, style), news), status.small_print(view, style)]
