"""The table's buttons: what can be done now, in two rows and sometimes a third.

Discord drops a tap whose id has left the message, so an id stays the same for as long as the table
asks the same question. Until the question changes, buttons come and go only at the end of a row.

A tap can change the question, and a second tap may land on the same spot. So the rows take turns to
hold the risky buttons. In a round, the upper row holds the moves, and the lower row starts with
harmless buttons. Between rounds, the lower row holds the bets, and the upper row is harmless.
`bot/ui/discord/taps.py` ignores a second tap that comes too soon.

Buttons that do not fit in their row on a phone go in a third row. It is on top, because Discord
keeps the bottom of a message still, so Hit, Stand and Bet again stay under the finger. If even that
is not enough, the spare buttons go behind More.
"""

from enum import StrEnum
from fractions import Fraction

from discord import ButtonStyle

from bot.game.chips import CHIP, Chips
from bot.game.hand import HAND_MOVES, Kind, Move, Score
from bot.game.records.archive import RoundId
from bot.game.round import Phase
from bot.game.side_bets import Bets
from bot.game.spots import Position
from bot.game.table.view import DealtView, TableView
from bot.game.variants import variant_of
from bot.game.view import RoundView, SeatView
from bot.ui.layout.components import Component, button, fill_a_row, row
from bot.ui.layout.routes import FormRoute, Route, for_pool
from bot.ui.table.house import Presenter
from bot.ui.table.offers import ways_out
from bot.ui.words.language import _, pgettext
from bot.ui.words.text import chips
from bot.ui.words.vocabulary import move_at, vocabulary_of


class SeatAction(StrEnum):
    """What a player can do with their bet or seat by button."""

    AGAIN = "again"
    HALVE = "halve"
    TWICE = "twice"
    DEAL = "deal"
    CLEAR_BET = "back"
    LEAVE = "leave"


# The last number is the table's version when the question was asked.
MOVE = Route[Move, int]("move")
# Stand, on one of several hands that have all been in view since the deal. A player can decide on
# them together, so this may be tapped again as quickly as Hit.
QUICK_STAND = Route[int]("quick-stand")
SEAT = Route[SeatAction, int]("seat")
FIRST_BET = Route[Chips, int]("first-bet")
BET_FORM = FormRoute[int]("bet-form", needs_member_permissions=True)
INSURANCE_FORM = FormRoute[int]("insurance-form")
HINT = Route[()]("hint")
REVIEW = Route[str]("review")  # With the id of the round on show.
HELP = Route[()]("help")
MORE = Route[()]("more")

MOST_BUTTONS = 8

_ALWAYS_SHOWN = (Move.HIT, Move.STAND, Move.DOUBLE)  # So that no other move ever takes their spots.
_PLAIN, _LIKELY, _GO = ButtonStyle.secondary, ButtonStyle.primary, ButtonStyle.success

Rows = tuple[list[Component], list[Component]]


def button_rows(presenter: Presenter) -> list[Component]:
    """The rows of buttons for the table's current state."""
    view = presenter.view
    if view.live:
        rows = _in_a_round(presenter, view.live)
    elif own_rows := presenter.rows_between_rounds():
        rows = own_rows
    elif view.closed:
        rows = [_review(view, view.on_show)] if view.on_show else [], []
    elif not view.takes_bets:  # The game has not started, or is finished.
        leave = [_leave(view)] if presenter.anyone_may_leave() else []
        review = [_review(view, view.on_show)] if view.on_show else []
        rows = [*presenter.buttons(), *leave], [_help(), *review]
    else:
        rows = _between_rounds(presenter)
    three_rows = _in_three_rows(presenter, *rows)
    return [row(*_for_table(view, buttons)) for buttons in three_rows if buttons]


def menu_buttons(presenter: Presenter, help_id: str) -> list[Component]:
    """The table's buttons that its More menu repeats, and then a Help button with this id."""
    spare = [] if presenter.view.live else _spare_buttons(presenter)
    repeated = [each for each in spare if each != _help()]
    return _for_table(presenter.view, [*repeated, _help() | {"custom_id": help_id}])


def differs_when_repeated(custom_id: str) -> bool:
    """Whether a second tap on this button would do something new, although its label is the same.

    Only Hit can be repeated on one hand, so any other move would be made on the next hand.
    `QUICK_STAND` is the exception, because there the player expects that. A bet would be halved or
    doubled again. In a home game, Leave first clears the bet and then quits.
    """
    name, *arguments = custom_id.split(":")
    if name == MOVE.name:
        return Move.HIT not in arguments
    compounding = (SeatAction.HALVE, SeatAction.TWICE, SeatAction.LEAVE)
    return name == SEAT.name and any(action in arguments for action in compounding)


def bets_in_short(bets: Bets) -> str:
    """A player's bets in a few characters, with any side bets and the number of hands."""
    each = chips(bets.main)
    if on_the_side := sum(wager.stake for wager in bets.side):
        each = f"{each}+{chips(on_the_side)}"
    if bets.hands == 1:
        return each
    return f"{bets.hands}×({each})" if on_the_side else f"{bets.hands}×{each}"


def is_even_money(seat: SeatView, round: RoundView, premium: Chips) -> bool:
    """Whether insuring guarantees a win of exactly one bet, whatever the dealer has."""
    hand, variant = seat.hands[0], variant_of(round.rules)
    if hand.kind is not Kind.NATURAL or 2 * premium != seat.bet:
        return False
    natural, other = Score(Kind.NATURAL, 21), Score(Kind.TOTAL, 20)
    paid = (variant.payout(round.rules, natural, dealer) for dealer in (natural, other))
    return tuple(paid) == (Fraction(0), Fraction(3, 2))


def _for_table(view: TableView, buttons: list[Component]) -> list[Component]:
    """The buttons, with ids that name their table's pool if the channel would not find it."""
    if not view.pool or view.home:
        return buttons
    return [each | {"custom_id": for_pool(each["custom_id"], view.pool)} for each in buttons]


def _in_three_rows(
    presenter: Presenter, upper: list[Component], lower: list[Component]
) -> list[list[Component]]:
    """The top row, with whatever does not fit in the two usual rows, and then those two."""
    (upper, upper_rest), (lower, lower_rest) = fill_a_row(upper), fill_a_row(lower)
    if presenter.has_menu and not presenter.view.live:  # Or More would be left alone on top.
        upper, upper_rest = upper[:2], upper[2:] + upper_rest
    return [upper_rest + lower_rest, upper, lower]


def _fits(presenter: Presenter, upper: list[Component], lower: list[Component]) -> bool:
    _top, left_over = fill_a_row(_in_three_rows(presenter, upper, lower)[0])
    return len(upper) + len(lower) <= MOST_BUTTONS and not left_over


def _in_a_round(presenter: Presenter, live: DealtView) -> Rows:
    view = presenter.view
    hint = button(pgettext("button", "Hint"), HINT(), enabled=live.round.rules.hints != "off")
    lower = [hint, *(presenter.buttons() or [_bet_form(view) if view.takes_bets else _help()])]
    if live.round.phase is Phase.INSURANCE:
        insure, decline, *insure_less = _insurance(view, live)
        return [insure, decline], [*lower, *insure_less]
    moves = _moves(view, live)
    if surrender := moves.pop(Move.SURRENDER, None):
        lower.append(surrender)
    return list(moves.values()), lower


def _moves(view: TableView, live: DealtView) -> dict[Move, Component]:
    round, rules = live.round, live.round.rules
    legal, words = {move for seat in round.seats for move in seat.legal}, vocabulary_of(rules)
    ids = {move: MOVE(move, view.asked_since) for move in HAND_MOVES}
    if round.is_played_at_once:  # The ids last the whole round, so the labels do too.
        offered = variant_of(rules).moves_offered(rules)
        labels = {move: words.move_for_all(rules, move) for move in HAND_MOVES if move in offered}
        legal |= {Move.HIT, Move.STAND, Move.DOUBLE}  # Or most of the row might be disabled.
    else:
        asked = next(Position.at(round, at) for at, seat in enumerate(round.seats) if seat.legal)
        labels = {move: words.move(move) for move in _ALWAYS_SHOWN}
        labels |= {move: move_at(asked, move) for move in HAND_MOVES if move in legal}
        if live.several_hands and not asked.hand.split:  # A split hand has only just got its card.
            ids[Move.STAND] = QUICK_STAND(view.asked_since)
    return {
        move: button(
            label,
            ids[move],
            _LIKELY if move in (Move.HIT, Move.STAND) else _PLAIN,
            enabled=move in legal,
        )
        for move, label in labels.items()
    }


def _insurance(view: TableView, live: DealtView) -> list[Component]:
    round, words = live.round, vocabulary_of(live.round.rules)
    even_money = len(round.seats) == 1 and is_even_money(round.seats[0], round, live.premiums[0])
    insure, asked = _("Even money") if even_money else words.move(Move.INSURE), view.asked_since
    can_pay = any(live.premiums) or len(set(live.people)) > 1
    answers = [
        button(insure, MOVE(Move.INSURE, asked), enabled=can_pay),
        button(words.move(Move.DECLINE), MOVE(Move.DECLINE, asked), _LIKELY),
    ]
    # Translators: A button that opens a form to insure for less than the full price.
    part = button(_("Insure less…"), INSURANCE_FORM(asked))
    return [*answers, part] if can_pay and not even_money else answers


def _between_rounds(presenter: Presenter) -> Rows:
    """The two rows between rounds, with as many of the spare buttons as there is room for."""
    view, lower, spare = presenter.view, _bets(presenter), _spare_buttons(presenter)
    fixed = presenter.buttons()
    if presenter.anyone_may_leave():
        fixed.append(_leave(view))
    if presenter.has_clear_bet and any(player.bet for player in view.players):
        fixed.append(_seat(view, _("Clear bet"), SeatAction.CLEAR_BET))
    for count in range(len(spare), -1, -1):
        shown, has_more = spare[:count], presenter.has_menu or count < len(spare)
        more = [button(pgettext("button", "More"), MORE())] if has_more else []
        upper = [_bet_form(view), *shown[:1], *fixed, *more, *shown[1:]]
        if _fits(presenter, upper, lower):
            break
    return upper, lower


def _spare_buttons(presenter: Presenter) -> list[Component]:
    """The buttons that may go behind More, with the one that is needed most first."""
    view = presenter.view
    notes = () if view.way_back else view.result_notes  # One Claim button is enough.
    return [
        _review(view, view.on_show) if view.on_show else _help(),
        *(button(*each) for note in notes if (each := note.button())),
        *presenter.spare_buttons(),
    ]


def _bets(presenter: Presenter) -> list[Component]:
    """The lower row between rounds. It offers only bets that someone at the table can place."""
    view = presenter.view
    likely = _PLAIN if view.may_deal else _GO
    free_chips = ways_out(view.way_back) if view.way_back else []
    if view.way_back and not presenter.is_shared:
        return free_chips
    if view.affordable_repeats():
        bets = _repeats(presenter, likely)
    else:
        bets = [
            button(
                _("Bet {amount}").format(amount=chips(bet)),
                FIRST_BET(bet, view.terms_since),
                _PLAIN if place else likely,
            )
            for place, bet in enumerate(_affordable(presenter))
        ]
    if view.may_deal:
        bets.append(_seat(view, pgettext("button", "Deal"), SeatAction.DEAL, _GO))
    return [*bets, *([] if view.window else free_chips)]


def _affordable(presenter: Presenter) -> list[Chips]:
    """The table's first bets. Where one player has just played, those that they can afford."""
    view, bets = presenter.view, presenter.first_bets()
    if presenter.is_shared or not view.on_show:
        return bets
    player, least = view.on_show.people[0].id, view.rules.min_bet * CHIP
    return [bet for bet in bets if view.can_afford(player, bet * view.hands)] or [least]


def _repeats(presenter: Presenter, style: ButtonStyle) -> list[Component]:
    """Bet again, and the buttons that halve and double it.

    With one player, the label has the amount. A shared table's text has each player's instead.
    """
    view, again = presenter.view, _("Bet again")
    may_halve = may_double = True
    if not presenter.is_shared:
        ((player, bets),) = view.repeats.items()
        again = f"{again} {bets_in_short(bets)}"
        may_halve = bets.main // 2 >= view.rules.min_bet * CHIP
        may_double = 2 * bets.main <= view.maximum_bet and view.can_afford(player, 2 * bets.total)
    in_words = view.look == "words"
    half = pgettext("button", "Half") if in_words else "½"
    twice = pgettext("button", "Twice") if in_words else "×2"
    return [
        _seat(view, again, SeatAction.AGAIN, style),
        _seat(view, half, SeatAction.HALVE, enabled=may_halve),
        _seat(view, twice, SeatAction.TWICE, enabled=may_double),
    ]


def _seat(
    view: TableView,
    label: str,
    action: SeatAction,
    style: ButtonStyle = _PLAIN,
    *,
    enabled: bool = True,
) -> Component:
    return button(label, SEAT(action, view.terms_since), style, enabled=enabled)


def _bet_form(view: TableView) -> Component:
    return button(pgettext("button", "Bet…"), BET_FORM(view.terms_since))


def _leave(view: TableView) -> Component:
    return _seat(view, pgettext("button", "Leave"), SeatAction.LEAVE)


def _review(view: TableView, shown: DealtView) -> Component:
    return button(pgettext("button", "Review"), REVIEW(str(RoundId(view.id, shown.number))))


def _help() -> Component:
    return button(pgettext("button", "Help"), HELP())
