"""The dealer's and the players' hands, a short line each."""

from bot.game.chips import Chips
from bot.game.hand import Kind
from bot.game.people import Person
from bot.game.round import Phase
from bot.game.table.view import DealtView
from bot.game.view import HandView, RoundView, SeatView
from bot.ui.table.style import Style
from bot.ui.words.language import _
from bot.ui.words.text import (
    chips,
    lines,
    listed,
    signed,
)
from bot.ui.words.vocabulary import Vocabulary, vocabulary_of

TO_PLAY = "👉"


def worth(hand: HandView, words: Vocabulary) -> str:
    value, soft = hand.total
    match hand.kind:
        case Kind.TOTAL:
            return _("soft {total}").format(total=value) if soft else str(value)
        case Kind.BUST:
            return _("{total} bust").format(total=value)
        case Kind.SURRENDERED:
            return _("{total} surrendered").format(total=value)
    return str(words.hands[hand.kind])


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
    return vocabulary_of(dealt.round.rules).fanfare(listed(map(style.name, winners)))


def dealer_line(dealt: DealtView, style: Style) -> str:
    round = dealt.round
    if dealt.dealer:
        title = _("{name}, dealing").format(name=style.name(dealt.dealer))
    else:
        title = _("Dealer")
    cards = style.cards(round.dealer.cards, round.face_down)
    if round.face_down:
        return f"**{title}**\n{cards}"
    return f"**{title}**\n{cards} **{worth(round.dealer, vocabulary_of(round.rules))}**"


def decision_line(round: RoundView, seat: SeatView, style: Style) -> str:
    """The hand being played, and what it is up against."""
    hand = seat.hands[seat.open_hand or 0]
    held = f"{style.cards(hand.cards)} **{worth(hand, vocabulary_of(round.rules))}**"
    if not round.dealer.cards:
        return held
    return _("{hand} against {upcard}").format(hand=held, upcard=style.cards(round.dealer.cards))


def seat_lines(dealt: DealtView, position: int, style: Style, *, pointing: bool = True) -> str:
    """The player's name and result, then a line for each hand."""
    round, seat = dealt.round, dealt.round.seats[position]
    words = vocabulary_of(round.rules)
    mark = "" if seat.legal and not pointing else _mark(seat)
    title = mark + _outcome(f"**{style.name(dealt.people[position])}**", seat, round.phase)
    if dealt.balances:
        title += f" · {_holding(dealt.balances[position], home=bool(dealt.dealer))}"
    hands = (_hand_line(seat, i, words, style) for i in range(len(seat.hands)))
    late = _("-# ⏰ Ran out of time") if position in dealt.timed_out and not style.terse else None
    return lines(title, *hands, _insurance(seat), late)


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
    cards, staked = style.cards(hand.cards), chips(hand.stake)
    if len(hand.cards) > 1:
        held = f"{cards} **{worth(hand, words)}**"
    else:
        # Translators: A split hand that has yet to get its second card.
        held = _("{card} to come").format(card=cards)
    # Translators: Beside a hand. "Bet" is a noun.
    stake = words.doubled(staked) if hand.doubled else _("bet {stake}").format(stake=staked)
    line = f"{held} · {stake}"
    if len(seat.hands) == 1:
        return line
    if hand.net is not None:
        return f"{line} {'✅' if hand.net > 0 else '🔻' if hand.net else '🤝'}"
    return f"{line} 👈" if seat.legal and position == seat.open_hand else line


def _insurance(seat: SeatView) -> str | None:
    if not seat.insurance:
        return None
    if seat.insurance_net is None:
        return _("-# Insured for {stake}").format(stake=chips(seat.insurance))
    return _("-# Insurance {net}, counted in the result").format(net=signed(seat.insurance_net))


def _outcome(name: str, seat: SeatView, phase: Phase) -> str:
    if phase is Phase.VOID:
        return _("{name} is refunded").format(name=name)
    if seat.net is None:
        return name
    if seat.net > 0:
        return _("{name} won **{net}**").format(name=name, net=signed(seat.net))
    if seat.net < 0:
        return _("{name} lost **{net}**").format(name=name, net=signed(seat.net))
    return _("{name} broke even").format(name=name)


def _holding(amount: Chips, *, home: bool) -> str:
    if home:
        # Translators: A player's chips in a home game.
        return _("stack {chips}").format(chips=chips(amount))
    return _("balance {chips}").format(chips=chips(amount))
