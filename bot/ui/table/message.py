"""Lays the table out as one Components V2 message."""

import re
from collections.abc import Sequence

from bot.game.round import Phase
from bot.game.table.view import DealtView
from bot.session.ports import Frame
from bot.ui.layout.components import (
    BLURPLE,
    FELT,
    Layout,
    Picture,
    layout,
    separator,
    with_version,
)
from bot.ui.table import hands, spread, status
from bot.ui.table.buttons import button_rows
from bot.ui.table.house import Presenter
from bot.ui.table.notices import notices
from bot.ui.table.pointers import moved_notice
from bot.ui.table.presenters import presenter_of
from bot.ui.table.style import Style
from bot.ui.words.language import _
from bot.ui.words.text import TEXT_LIMIT, length, lines

# The table's decorative emojis. The spoken style drops them, as a screen reader would name each.
_ORNAMENTS = re.compile("[🔒⏰🪑🔀🎉🔥🎯🏅⭐🎁🃏📝🏁⚠↩]\ufe0f?[ \xa0]")


def table_message(frame: Frame, styles: Sequence[Style], picture: Picture | None = None) -> Layout:
    """Build the table's message in the first of `styles` that fits Discord's limit.

    With a picture of the hands, the text leaves them out.
    """
    view = frame.view.without_result() if frame.dealer_cards else frame.view
    presenter = presenter_of(view)
    if frame.moved_to:
        return moved_notice(presenter, frame.moved_to)
    back = view.dealt.decor.card_back if view.dealt else ""
    for style in styles:
        for_this_table = style.among(view.people()).with_back(back)
        *parts, last = texts(frame, presenter, for_this_table, pictured=bool(picture))
        if length("".join([*parts, last])) <= TEXT_LIMIT:
            break
    divided = [each for part in filter(None, parts) for each in (separator(), part)][1:]
    return layout(
        picture.component() if picture else None,
        *divided,
        with_version(last, view.version),
        below=button_rows(presenter),
        colour=_colour(frame),
        picture=picture,
    )


def round_in(frame: Frame) -> DealtView | None:
    """The round that a frame shows, without the dealer's cards that it has yet to reveal."""
    dealt = frame.view.on_show
    return (
        dealt.while_the_dealer_draws(frame.dealer_cards) if dealt and frame.dealer_cards else dealt
    )


def texts(frame: Frame, presenter: Presenter, style: Style, *, pictured: bool = False) -> list[str]:
    """The message's blocks of text: the hands or introduction, the status and the small print."""
    view, dealt, owner = frame.view, round_in(frame), frame.owner
    if not dealt:
        whose = _("-# {name}'s table").format(name=style.name(owner)) if owner else None
        parts = [lines(whose, presenter.introduction(style))]
    else:
        parts = (
            [spread.results(dealt, style, betting=bool(view.window))]
            if pictured
            else [*spread.spread(dealt, style, brief=presenter.lists_stacks())]
        )
    if frame.dealer_cards:  # Anything else might give the result away.
        parts.append(_("### Dealer draws…"))
    else:
        news = (status.waiting(presenter, style), notices(view, style), presenter.recap(style))
        notes = (note.line() for note in view.result_notes)
        state = status.status(frame, presenter, style)
        is_settled = dealt and dealt.round.phase is Phase.SETTLED
        outcome = presenter.outcome(dealt, style) if dealt and is_settled else None
        parts.append(lines(outcome, *notes, presenter.scoreboard(style), state, *news))
    parts.append(presenter.small_print() or status.small_print(view, style))
    if style.spoken:
        return [_ORNAMENTS.sub("", part).replace(" · ", ", ") for part in parts]
    return parts


def _colour(frame: Frame) -> int:
    dealt = frame.view.on_show
    if frame.view.live or frame.dealer_cards:
        return BLURPLE
    return hands.stripe_colour(dealt) if dealt else FELT
