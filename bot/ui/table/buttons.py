"""The table's buttons. Under one set of rules they never move or change their labels.

Discord drops a tap whose id has left the message, so an id lasts as long as its question.
"""

from enum import StrEnum

from discord import ButtonStyle, ui

from bot.game.chips import CHIP
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.table.view import TableView
from bot.game.variants import variant_of
from bot.ui.layout.components import (
    Component,
    button,
    row,
)
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import FormRoute, Route
from bot.ui.table.house import Presenter
from bot.ui.words.language import _, cached_by_language, pgettext
from bot.ui.words.text import chips
from bot.ui.words.vocabulary import vocabulary_of


class SeatAction(StrEnum):
    AGAIN = "again"
    DEAL = "deal"
    TAKE_BACK = "back"
    LEAVE = "leave"


# The number is the table's version when the question was asked. A form adds the version seen.
MOVE = Route[Move, int]("move")
SEAT = Route[SeatAction, int]("seat")
BET_FORM = FormRoute[int]("bet-form")
BET_ENTERED = Route[int, int]("bet")
HINT = Route[()]("hint")
REVIEW = Route[()]("review")

_MOVE_ROWS = (
    (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT),
    (Move.INSURE, Move.DECLINE, Move.SURRENDER),
)


def button_rows(presenter: Presenter) -> list[Component]:
    view = presenter.view
    last = [*_take_back(presenter), *_coaching_buttons(view), *presenter.buttons()]
    return [row(*buttons) for buttons in (*_move_rows(view), _seat_row(presenter), last) if buttons]


def bet_form(view: TableView, asked: int, seen: int) -> ui.Modal:
    least, most = chips(view.rules.min_bet * CHIP), chips(view.largest_bet)
    hint = _("From {least} to {most}. 1.5k, half and all work too.").format(least=least, most=most)
    field = text_field("amount", _("Chips"), hint)
    return form(_("Place your bet"), BET_ENTERED(asked, seen), field)


def _move_rows(view: TableView) -> list[list[Component]]:
    live = view.live
    legal = {move for seat in live.round.seats for move in seat.legal} if live else set()

    def move_button(move: Move, label: str) -> Component:
        style = ButtonStyle.primary if move in legal else ButtonStyle.secondary
        return button(label, MOVE(move, view.asked_since), style, enabled=move in legal)

    rows = _labelled_moves(live.round.rules if live else view.rules)
    return [[move_button(move, label) for move, label in moves] for moves in rows]


@cached_by_language
def _labelled_moves(rules: Rules) -> list[list[tuple[Move, str]]]:
    offered, words = variant_of(rules).moves_offered(rules), vocabulary_of(rules)
    return [[(move, words.move(move)) for move in moves if move in offered] for moves in _MOVE_ROWS]


def _seat_row(presenter: Presenter) -> list[Component]:
    view = presenter.view

    def seat_button(label: str, action: SeatAction, usable: bool, lit: bool) -> Component:
        style = ButtonStyle.success if usable and lit else ButtonStyle.secondary
        return button(label, SEAT(action, view.terms_since), style, enabled=usable)

    may_leave = presenter.anyone_may_leave()
    first_bet = view.takes_bets and not (view.live or view.may_deal or view.may_bet_again)
    form_style = ButtonStyle.success if first_bet else ButtonStyle.secondary
    betting = [
        seat_button(_("Bet again"), SeatAction.AGAIN, view.may_bet_again, lit=not view.live),
        button(
            pgettext("button", "Bet…"),
            BET_FORM(view.terms_since),
            form_style,
            enabled=view.takes_bets,
        ),
    ]
    if not presenter.is_shared:
        return betting
    return [
        *betting,
        seat_button(pgettext("button", "Deal"), SeatAction.DEAL, view.may_deal, lit=True),
        seat_button(pgettext("button", "Leave"), SeatAction.LEAVE, may_leave, lit=False),
    ]


def _take_back(presenter: Presenter) -> list[Component]:
    view = presenter.view
    custom_id, any_bet = (
        SEAT(SeatAction.TAKE_BACK, view.terms_since),
        any(p.bet for p in view.players),
    )
    return [button(_("Take back"), custom_id, enabled=any_bet)] if presenter.is_shared else []


def _coaching_buttons(view: TableView) -> list[Component]:
    live, dealt = view.live, view.dealt
    # While a round is on, Review is for the one before.
    review = button(
        pgettext("button", "Review"), REVIEW(), enabled=bool(dealt and (view.recap or not live))
    )
    if (live.round.rules if live else view.rules).hints == "off":
        return [review]
    return [button(pgettext("button", "Hint"), HINT(), enabled=bool(live)), review]
