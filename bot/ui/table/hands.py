"""The dealer's and the players' hands, a short line each."""

from bot.game.hand import Kind
from bot.game.people import Person
from bot.game.round import Phase
from bot.game.table.view import DealtView
from bot.game.view import HandView, RoundView, SeatView
from bot.ui.table.style import Style
from bot.ui.words.text import chips, lines, listed, signed
from bot.ui.words.vocabulary import Vocabulary, vocabulary_of

TO_PLAY = "👉"


def worth(hand: HandView, words: Vocabulary) -> str:
    value, soft = hand.total
    match hand.kind:
        case Kind.NATURAL:
            return f"{words.natural}!"
        case Kind.TRICK:
            return "Five-card trick!"
        case Kind.BUST:
            return f"{value} bust"
        case Kind.SURRENDERED:
            return f"{value} surrendered"
        case Kind.TOTAL:
            return f"soft {value}" if soft else str(value)


def naturals(dealt: DealtView) -> list[Person]:
    """Those who have just won with a blackjack or a pontoon."""
    seats = zip(dealt.people, dealt.round.seats, strict=True)
    return [
        person
        for person, seat in seats
        if any(hand.kind is Kind.NATURAL and (hand.net or 0) > 0 for hand in seat.hands)
    ]


def fanfare(dealt: DealtView, style: Style) -> str | None:
    if style.terse or not (winners := naturals(dealt)):
        return None
    names = listed(map(style.name, winners))
    return f"## 🎉 {vocabulary_of(dealt.round.rules).natural}, {names}!"


def dealer_line(dealt: DealtView, style: Style) -> str:
    round = dealt.round
    title = f"{style.name(dealt.dealer)}, dealing" if dealt.dealer else "Dealer"
    cards = style.cards(round.dealer.cards, round.face_down)
    if round.face_down:
        return f"**{title}**\n{cards}"
    return f"**{title}**\n{cards} **{worth(round.dealer, vocabulary_of(round.rules))}**"


def decision_line(round: RoundView, seat: SeatView, style: Style) -> str:
    """The hand being played, and what it is up against."""
    hand = seat.hands[seat.open_hand or 0]
    against = f" against {style.cards(round.dealer.cards)}" if round.dealer.cards else ""
    return f"{style.cards(hand.cards)} **{worth(hand, vocabulary_of(round.rules))}**{against}"


def seat_lines(dealt: DealtView, position: int, style: Style, *, pointing: bool = True) -> str:
    """The player's name and result, then a line for each hand."""
    round, seat = dealt.round, dealt.round.seats[position]
    words = vocabulary_of(round.rules)
    mark = "" if seat.legal and not pointing else _mark(seat)
    name = f"{mark}**{style.name(dealt.people[position])}**"
    if seat.net is not None:
        name += f" {_outcome(seat.net)}"
    if dealt.round.phase is Phase.VOID:
        name += " is refunded"
    if dealt.balances:
        name += f" · {'stack' if dealt.dealer else 'balance'} {chips(dealt.balances[position])}"
    hands = (_hand_line(seat, i, words, style) for i in range(len(seat.hands)))
    return lines(name, *hands, _insurance(seat))


def _mark(seat: SeatView) -> str:
    if seat.legal:
        return f"{TO_PLAY} "
    if seat.net is None:
        return ""
    if seat.net <= 0:
        return "🔻 " if seat.net else "🤝 "
    return "🎉 " if any(hand.kind in (Kind.NATURAL, Kind.TRICK) for hand in seat.hands) else "✅ "


def _hand_line(seat: SeatView, position: int, words: Vocabulary, style: Style) -> str:
    hand = seat.hands[position]
    total = f" **{worth(hand, words)}**" if len(hand.cards) > 1 else " to come"
    stake = f"{words.doubled if hand.doubled else 'bet'} {chips(hand.stake)}"
    line = f"{style.cards(hand.cards)}{total} · {stake}"
    if len(seat.hands) == 1:
        return line
    if hand.net is not None:
        return f"{line} {'✅' if hand.net > 0 else '🔻' if hand.net else '🤝'}"
    return f"{line} 👈" if seat.legal and position == seat.open_hand else line


def _insurance(seat: SeatView) -> str | None:
    if not seat.insurance:
        return None
    if seat.insurance_net is None:
        return f"-# Insured for {chips(seat.insurance)}"
    return f"-# Insurance {signed(seat.insurance_net)}, counted in the result"


def _outcome(net: int) -> str:
    return f"{'won' if net > 0 else 'lost'} **{signed(net)}**" if net else "broke even"
