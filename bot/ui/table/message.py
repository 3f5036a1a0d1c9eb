"""Lays the table out as one Components V2 message."""

from collections.abc import Sequence

from bot.game.table.view import DealtView, TableView
from bot.session.ports import Frame
from bot.ui.layout.components import (
    BLURPLE,
    FELT,
    GOLD,
    Component,
    Layout,
    layout,
    separator,
    with_version,
)
from bot.ui.table import hands, status
from bot.ui.table.buttons import button_rows
from bot.ui.table.house import Presenter
from bot.ui.table.notices import notices
from bot.ui.table.pointers import signpost
from bot.ui.table.presenters import presenter_of
from bot.ui.table.style import Style
from bot.ui.words.text import (
    TEXT_LIMIT,
    length,
    lines,
)


def table_message(frame: Frame, styles: Sequence[Style]) -> Layout:
    presenter = presenter_of(frame.view)
    if frame.moved_to:
        return signpost(presenter, frame.moved_to)
    for style in styles:
        top, bottom = texts(frame, presenter, style)
        if length("".join(top + bottom)) <= TEXT_LIMIT:
            break
    # Discord holds the foot of the channel still, so text above the buttons can grow freely.
    view, parts = frame.view, list[str | Component](top)
    if not status.is_crowded(view):
        for gap in reversed(range(1, len(top))):
            parts.insert(gap, separator(visible=False))
    parts += [separator(), *bottom[:-1], with_version(bottom[-1], view.version)]
    return layout(*parts, below=button_rows(presenter), colour=_colour(view))


def _colour(view: TableView) -> int:
    if view.live:
        return BLURPLE
    return GOLD if view.dealt and hands.naturals(view.dealt) else FELT


def texts(frame: Frame, presenter: Presenter, style: Style) -> tuple[list[str], list[str]]:
    """Above the line, and below it."""
    dealt = frame.view.dealt
    return _hands(dealt, style) if dealt else [presenter.introduction(style)], [
        presenter.scoreboard(style),
        lines(
            status.status(frame, presenter, style),
            status.waiting(frame.view, style),
            notices(frame.view, style),
        ),
        status.small_print(presenter, style),
    ]


def _hands(dealt: DealtView, style: Style) -> list[str]:
    seats = (hands.seat_lines(dealt, seat, style) for seat in range(len(dealt.people)))
    return [lines(hands.fanfare(dealt, style), hands.dealer_line(dealt, style)), *seats]
