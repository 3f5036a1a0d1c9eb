"""The dealer's and the players' hands, a short line each."""

from collections.abc import Callable, Iterable

from bot.game.chips import Chips
from bot.game.hand import Kind
from bot.game.people import Person
from bot.game.round import Phase
from bot.game.spots import Position
from bot.game.table.view import DealtView
from bot.game.variants import variant_of
from bot.game.view import HandView, RoundView, SeatView
from bot.ui.layout.components import FELT, GOLD, GREY, RED
from bot.ui.table import results
from bot.ui.table.style import Style
from bot.ui.words.language import _
from bot.ui.words.side_bets import NAMES, decided
from bot.ui.words.text import (
    chips,
    dotted,
    labelled,
    lines,
    listed,
    signed,
)
from bot.ui.words.vocabulary import Vocabulary, move_at, vocabulary_of

TO_PLAY = "👉"


def worth(hand: HandView, words: Vocabulary) -> str:
    """A hand's value in words, such as "soft 17", "23 bust" or "Blackjack!"."""
    value, soft = hand.total
    match hand.kind:
        case Kind.TOTAL:
            return _("soft {total}").format(total=value) if soft else str(value)
        case Kind.BUST:
            return _("{total} bust").format(total=value)
        case Kind.SURRENDERED:
            return words.given_up(hand)
    return str(words.hands[hand.kind])


def naturals(dealt: DealtView) -> list[Person]:
    """The players who have just won with a blackjack or a pontoon.

    A player with several hands must also have won in total.
    """
    seats = zip(dealt.people, dealt.round.seats, strict=True)
    winners = [
        person
        for person, seat in seats
        if any(hand.kind is Kind.NATURAL and (hand.net or 0) > 0 for hand in seat.hands)
    ]
    if dealt.several_hands:
        return winners[:1] if dealt.net > 0 else []
    return winners


def stripe_colour(dealt: DealtView) -> int:
    """The colour beside a finished round: gold for a blackjack, green if anyone won, or red."""
    nets = [dealt.net] if dealt.several_hands else [seat.net or 0 for seat in dealt.round.seats]
    if naturals(dealt):
        return GOLD
    if max(nets) > 0:
        return FELT
    return RED if min(nets) < 0 else GREY


def fanfare(dealt: DealtView, style: Style) -> str | None:
    """A heading that celebrates any winning blackjacks, unless the style is terse."""
    if style.terse or not (winners := naturals(dealt)):
        return None
    return vocabulary_of(dealt.round.rules).fanfare(listed(map(style.name, winners)))


def dealer_title(dealt: DealtView, name: Callable[[Person], str]) -> str:
    return _("{name} (dealer)").format(name=name(dealt.dealer)) if dealt.dealer else _("Dealer")


def dealer_cards(round: RoundView, style: Style) -> str:
    if round.face_down:
        return style.cards(round.dealer.cards, round.face_down)
    return held(round.dealer, vocabulary_of(round.rules), style)


def dealer_line(dealt: DealtView, style: Style) -> str:
    return f"**{dealer_title(dealt, style.name)}**\n{dealer_cards(dealt.round, style)}"


def decision_line(round: RoundView, seat: SeatView, style: Style) -> str:
    """The hand being played, against the dealer's visible cards."""
    hand, words = seat.hands[seat.open_hand or 0], vocabulary_of(round.rules)
    cards = held(hand, words, style)
    if not round.dealer.cards:
        return cards
    dealer = (
        style.cards(round.dealer.cards) if round.face_down else held(round.dealer, words, style)
    )
    return _("{hand} against {upcard}").format(hand=cards, upcard=dealer)


def seat_lines(dealt: DealtView, position: int, style: Style, *, pointing: bool = True) -> str:
    """The player's name and result, a line for each hand, and then any small print."""
    title = seat_title(dealt, position, style, pointing=pointing)
    return lines(title, *seat_cards(dealt, position, style), seat_notes(dealt, position, style))


def seat_cards(dealt: DealtView, position: int, style: Style) -> list[str]:
    """A line for each of a seat's hands."""
    round, seat = dealt.round, dealt.round.seats[position]
    if only := _only_hand(seat):
        return [held(only, vocabulary_of(round.rules), style)]
    return [_split_hand(round, seat, each, style) for each in range(len(seat.hands))]


def seat_title(dealt: DealtView, position: int, style: Style, *, pointing: bool = True) -> str:
    """A seat's heading: the player's name and result, then the bet or the result's reason."""
    return dotted(
        seat_name(dealt, position, style, pointing=pointing), seat_detail(dealt, position, style)
    )


def seat_name(dealt: DealtView, position: int, style: Style, *, pointing: bool = True) -> str:
    """The player's name, with what they won or lost once that is known.

    With `pointing`, a player whose turn it is gets a mark.
    """
    seat, name = dealt.round.seats[position], style.titled(dealt.people[position], dealt.decor)
    if dealt.round.phase is Phase.VOID:
        return _("{name} got a refund").format(name=name)
    if style.spoken:
        return name if seat.net is None else results.net_in_words(name, seat)
    mark = "" if seat.legal and not pointing else _mark(seat)
    return mark + (name if seat.net is None else f"{name} **{results.net_in_short(seat)}**")


def seat_detail(dealt: DealtView, position: int, style: Style) -> str | None:
    """A seat's bet or, once settled, the reason for its result.

    Split hands show their own, except for a reason that they share.
    """
    round, seat = dealt.round, dealt.round.seats[position]
    if round.phase is Phase.VOID:
        return None
    if not (only := _only_hand(seat)):
        return None if style.terse else results.shared_reason(seat.hands, round)
    if only.net is None:
        return stake(only, vocabulary_of(round.rules))
    if style.terse:
        return None
    side_bets = seat.side_bets  # Shown, or a lost hand could seem to have won.
    beside = _("side bets {net}").format(net=signed(sum(wager.net for wager in side_bets)))
    why = _("even money") if results.took_even_money(seat) else results.reason(only, round)
    return dotted(why, beside if side_bets else None)


def seat_notes(dealt: DealtView, position: int, style: Style, first: str | None = None) -> str:
    """The small print under a seat, such as its balance, side bets and insurance."""
    seat = dealt.round.seats[position]
    if style.terse:
        return lines(_side_bets_in_short(seat), _insurance(seat))
    if dealt.balances:
        summary = results.standing(dealt, position)
    else:
        only = _only_hand(seat) if seat.net is not None else None
        summary = stake(only, vocabulary_of(dealt.round.rules)) if only else ""
    late = _("⏰ out of time") if position in dealt.timed_out else None
    notes = dotted(first, summary, late, *_free_moves(dealt.round, position))
    side_bets = seat.side_bets if dealt.round.phase is not Phase.VOID else ()
    hits = (f"-# {decided(wager)}" for wager in side_bets if wager.line)
    misses = dotted(*(decided(wager) for wager in side_bets if not wager.line))
    return lines(notes and f"-# {notes}", *hits, misses and f"-# {misses}", _insurance(seat))


def _only_hand(seat: SeatView) -> HandView | None:
    return seat.hands[0] if len(seat.hands) == 1 else None


def held(hand: HandView, words: Vocabulary, style: Style) -> str:
    """A hand's cards, followed by its value."""
    cards = style.cards(hand.cards)
    if style.spoken:
        return labelled(cards, worth(hand, words))
    return f"{cards} **{worth(hand, words)}**"


def stake(hand: HandView, words: Vocabulary) -> str:
    """A hand's bet in words, including any free or doubled part."""
    staked, free = chips(hand.stake), chips(hand.free)
    if hand.free and hand.stake:
        return _("bet {stake} + {free} free").format(stake=staked, free=free)
    if hand.free:
        # Translators: Beside a hand that has only a free bet.
        return _("free bet {free}").format(free=free)
    # Translators: Beside a hand. "Bet" is a noun.
    return words.doubled(staked) if hand.doubled else _("bet {stake}").format(stake=staked)


def result_mark(net: Chips | None, hands: Iterable[HandView]) -> str:
    """The emoji that goes before the result of these hands, or nothing until there is one."""
    if net is None:
        return ""
    if net <= 0:
        return "🔻 " if net else "🤝 "
    return "🎉 " if any(hand.kind in (Kind.NATURAL, Kind.TRICK) for hand in hands) else "✅ "


def _mark(seat: SeatView) -> str:
    return f"{TO_PLAY} " if seat.legal else result_mark(seat.net, seat.hands)


def _split_hand(round: RoundView, seat: SeatView, position: int, style: Style) -> str:
    hand, words = seat.hands[position], vocabulary_of(round.rules)
    if len(hand.cards) == 1:
        # Translators: A split hand that has yet to get its second card.
        return _("{card} up next").format(card=style.cards(hand.cards))
    cards = held(hand, words, style)
    if hand.net is not None:
        why = results.reason(hand, round)
        is_said = style.terse or why == results.shared_reason(seat.hands, round)
        return dotted(
            cards, signed(hand.net) if hand.net else stake(hand, words), None if is_said else why
        )
    line = dotted(cards, stake(hand, words))
    if not (seat.legal and position == seat.open_hand):
        return line
    return _("{hand}, playing now").format(hand=line) if style.spoken else f"{line} 👈"


def _free_moves(round: RoundView, position: int) -> list[str]:
    """The names of a seat's free moves, when all play at once and the buttons cannot show them."""
    if not (round.is_played_at_once and (legal := round.seats[position].legal)):
        return []
    asked, variant = Position.at(round, position), variant_of(round.rules)
    return [
        move_at(asked, move) for move in legal if variant.is_free(round.rules, asked.hand, move)
    ]


def _side_bets_in_short(seat: SeatView) -> str:
    return dotted(*(f"{NAMES[wager.on]} {signed(wager.net)}" for wager in seat.side_bets))


def _insurance(seat: SeatView) -> str | None:
    if not seat.insurance or results.took_even_money(seat):
        return None
    if seat.insurance_net is None:
        return _("-# Insured for {stake}").format(stake=chips(seat.insurance))
    return _("-# Includes insurance: {net}").format(net=signed(seat.insurance_net))
