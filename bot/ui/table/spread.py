"""Lays out the hands as text. Cards come first, and are larger when there are fewer players."""

from bot.game.table.view import DealtView
from bot.ui.table import hands, several_hands
from bot.ui.table.results import reason
from bot.ui.table.style import Style
from bot.ui.words.text import chips, dotted, lines

# Discord may draw emojis larger in a heading. It leaves a gap above one, so captions go below.
_HEADINGS = {1: "#", 2: "##", 3: "##"}


def is_crowded(dealt: DealtView | None) -> bool:
    """Whether the hands are too many for headings, or for one screen with the buttons."""
    return bool(dealt and len(dealt.people) not in _HEADINGS)


def spread(dealt: DealtView, style: Style, *, brief: bool = False) -> tuple[str, ...]:
    """The text of the dealer's side of the table, and of the players' side.

    If `brief`, a crowded table leaves out the small print under each result.
    """
    if dealt.several_hands:
        return several_hands.spread(dealt, style)
    seats = range(len(dealt.people))
    if style.spoken:  # A screen reader must say whose cards they are before it reads them.
        return hands.dealer_line(dealt, style), lines(
            *(hands.seat_lines(dealt, n, style) for n in seats)
        )
    dealer, cards = hands.dealer_title(dealt, style.name), hands.dealer_cards(dealt.round, style)
    if is_crowded(dealt):
        return f"{cards} · **{dealer}**", lines(
            *(_in_a_row(dealt, seat, style, brief) for seat in seats)
        )
    heading = _HEADINGS[len(dealt.people)]
    return f"**{dealer}**\n{heading} {cards}", lines(
        *(_captioned(dealt, n, style, heading) for n in seats)
    )


def results(dealt: DealtView, style: Style, *, betting: bool) -> str:
    """The text under the felt, with what the picture does not show.

    While `betting`, a table of three or more drops the small print to make room for the next bets.
    """
    if dealt.several_hands:
        return several_hands.summary(dealt, style)
    said = []
    for position, seat in enumerate(dealt.round.seats):
        title = hands.seat_title(dealt, position, style)
        notes = hands.seat_notes(dealt, position, style)
        if len(seat.hands) > 1 and seat.net is not None:
            reasons = dict.fromkeys(reason(hand, dealt.round) for hand in seat.hands)
            title = dotted(hands.seat_name(dealt, position, style), ", ".join(reasons))
        if dealt.balances:
            said += [title] if betting and len(dealt.people) > 2 else [title, notes]
        elif notes:  # They have a side bet or insurance, or have run out of time.
            said += [title, notes]
    return lines(*said)


def _captioned(dealt: DealtView, seat: int, style: Style, heading: str) -> str:
    first, *others = hands.seat_cards(dealt, seat, style)
    if others:  # Split hands have more to say, and one heading for them all keeps them together.
        return lines(
            f"### {hands.seat_title(dealt, seat, style)}",
            first,
            *others,
            hands.seat_notes(dealt, seat, style),
        )
    return lines(f"{heading} {first}", _caption(dealt, seat, style))


def _in_a_row(dealt: DealtView, seat: int, style: Style, brief: bool) -> str:
    first, *others = hands.seat_cards(dealt, seat, style)
    if others:
        return hands.seat_lines(dealt, seat, style)
    row, played = dotted(first, hands.seat_name(dealt, seat, style)), dealt.round.seats[seat]
    if played.net is None:
        (only,) = played.hands
        return lines(
            dotted(row, chips(only.stake + only.free)), hands.seat_notes(dealt, seat, style)
        )
    notes = hands.seat_notes(dealt, seat, style, hands.seat_detail(dealt, seat, style))
    return row if brief else lines(row, notes)


def _caption(dealt: DealtView, seat: int, style: Style) -> str:
    return lines(hands.seat_title(dealt, seat, style), hands.seat_notes(dealt, seat, style))
