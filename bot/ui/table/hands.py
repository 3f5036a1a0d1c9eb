"""The dealer's and the players' hands, a short line each."""

from bot.game.hand import Kind
from bot.game.round import Phase
from bot.game.table.view import DealtView
from bot.game.view import HandView, RoundView, SeatView
from bot.ui.table.style import Style
from bot.ui.text import chips, dotted, lines, signed
from bot.ui.vocabulary import Vocabulary, vocabulary_of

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


def dealer_line(round: RoundView, style: Style, title: str = "Dealer") -> str:
    cards = style.cards(round.dealer.cards, round.face_down)
    if round.face_down:
        return f"**{title}** {cards}"
    return f"**{title}** {cards} **{worth(round.dealer, vocabulary_of(round.rules))}**"


def seat_lines(dealt: DealtView, position: int, style: Style) -> str:
    round, seat = dealt.round, dealt.round.seats[position]
    words = vocabulary_of(round.rules)
    name = f"{_mark(seat, round.phase)} **{style.name(dealt.people[position])}**"
    if len(seat.hands) == 1:
        hands = [f"{name} {_hand(seat.hands[0], words, style)}"]
    else:
        hands = [name, *(_split_hand(seat, i, words, style) for i in range(len(seat.hands)))]
    result = None
    if seat.net is not None:
        result = f"{_outcome(seat.net)} · balance {chips(dealt.balances[position])}"
    if footnote := dotted(_insurance(seat, round.phase), result):
        hands.append(f"> {footnote}")
    return lines(*hands)


def _mark(seat: SeatView, phase: Phase) -> str:
    if seat.legal:
        return TO_PLAY
    if seat.net is None:
        return "▫️"
    if seat.net <= 0:
        return "🔻" if seat.net else "🤝"
    return "🎉" if any(hand.kind in (Kind.NATURAL, Kind.TRICK) for hand in seat.hands) else "✅"


def _hand(hand: HandView, words: Vocabulary, style: Style) -> str:
    stake = f"{words.doubled if hand.doubled else 'bet'} {chips(hand.stake)}"
    total = f" **{worth(hand, words)}**" if len(hand.cards) > 1 else ""
    return f"{style.cards(hand.cards)}{total} · {stake}"


def _split_hand(seat: SeatView, position: int, words: Vocabulary, style: Style) -> str:
    hand = seat.hands[position]
    line = _hand(hand, words, style)
    if hand.net is not None and not style.terse:
        line += f" · {signed(hand.net) if hand.net else 'push'}"
    return f"> {TO_PLAY} {line}" if seat.legal and position == seat.open_hand else f"> {line}"


def _insurance(seat: SeatView, phase: Phase) -> str | None:
    if not seat.insurance:
        return "no insurance" if seat.insurance == 0 and phase is Phase.INSURANCE else None
    if seat.insurance_net is None:
        return f"insured for {chips(seat.insurance)}"
    return f"insurance {signed(seat.insurance_net)}"


def _outcome(net: int) -> str:
    return f"**{'Won' if net > 0 else 'Lost'} {signed(net)}**" if net else "**Even**"
