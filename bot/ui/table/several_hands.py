"""Lays out a round in which one player has two or three hands.

The hands are numbered, and those of a split are lettered too, as in 2a and 2b. What belongs to the
player comes once, under all of them: side bets, insurance, the total and the balance.
"""

from string import ascii_lowercase
from typing import NamedTuple

from bot.game.chips import Chips
from bot.game.hand import Kind
from bot.game.round import Phase
from bot.game.table.modes.solo import MOST_HANDS
from bot.game.table.view import DealtView
from bot.game.view import HandView, RoundView
from bot.ui.table import hands, results
from bot.ui.table.style import Style
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.side_bets import decided
from bot.ui.words.text import chips, dotted, lines, signed
from bot.ui.words.vocabulary import vocabulary_of


class NumberedHand(NamedTuple):
    """One of the player's hands, with its number."""

    number: str
    hand: HandView
    is_to_play: bool


def numbered(round: RoundView) -> list[NumberedHand]:
    """Every hand of the round, in the order of play."""
    return [
        NumberedHand(
            number_of(round, at, position),
            hand,
            round.phase is Phase.TURNS and bool(seat.legal) and position == seat.open_hand,
        )
        for at, seat in enumerate(round.seats)
        for position, hand in enumerate(seat.hands)
    ]


def number_of(round: RoundView, seat: int, position: int) -> str:
    """A hand's number, such as "2", or "2b" after a split."""
    is_split = len(round.seats[seat].hands) > 1
    return f"{seat + 1}{ascii_lowercase[position] if is_split else ''}"


def title(number: str) -> str:
    # Translators: One of a player's several hands, as in "Hand 2" or, after a split, "Hand 2b".
    return _("Hand {number}").format(number=number)


def is_tight(round: RoundView) -> bool:
    """Whether splits have made so many hands that a phone has room only for their essentials."""
    return sum(len(seat.hands) for seat in round.seats) > MOST_HANDS


def spread(dealt: DealtView, style: Style) -> tuple[str, ...]:
    """The table's blocks of text. The hand being played is marked, and is the largest."""
    round = dealt.round
    if style.spoken:
        playing = (hands.decision_line(round, seat, style) for seat in round.seats if seat.legal)
        # The decision is repeated last, so that it is read just before the buttons.
        decision = next(playing) if round.phase is Phase.TURNS else None
        return hands.dealer_line(dealt, style), lines(listing(dealt, style), decision)
    draw = _in_a_row if is_tight(round) else _captioned
    return (
        f"## {hands.dealer_cards(round, style)}\n-# {hands.dealer_title(dealt, style.name)}",
        lines(*(draw(each, round, style) for each in numbered(round))),
        summary(dealt, style),
    )


def listing(dealt: DealtView, style: Style, *, pointing: bool = True) -> str:
    """A plain line for each hand, and then the summary.

    With `pointing`, it says which hand is being played.
    """
    rows = []
    for each in numbered(dealt.round):
        row = dotted(
            f"**{title(each.number)}**",
            _cards(each.hand, dealt.round, style),
            _result(each.hand, style) or hands.stake(each.hand, vocabulary_of(dealt.round.rules)),
            None if is_tight(dealt.round) else _reason(each.hand, dealt.round, style),
        )
        if each.is_to_play and pointing:
            row = _("{hand}, playing now").format(hand=row) if style.spoken else _mark(each) + row
        rows.append(row)
    return lines(*rows, summary(dealt, style, pointing=pointing))


def summary(dealt: DealtView, style: Style, *, pointing: bool = True) -> str:
    """What goes under the hands or their picture: side bets, insurance, the total and balance."""
    if dealt.round.phase is Phase.VOID:
        return hands.seat_name(dealt, 0, style)
    standing = results.standing(dealt, 0) if dealt.balances else None
    notes = dotted(standing, _("⏰ out of time") if dealt.timed_out else None)
    return lines(
        *_side_bets(dealt.round),
        _insurance(dealt.round),
        _player(dealt, style, pointing),
        notes and f"-# {notes}",
    )


def _player(dealt: DealtView, style: Style, pointing: bool) -> str:
    """The player's name, with their total or the hand that they are playing."""
    name, seats = style.titled(dealt.people[0], dealt.decor), dealt.round.seats
    if seats[0].net is not None:
        # Translators: The result of all a player's hands together, as in "+200 in total".
        total = _("**{net}** in total").format(net=signed(dealt.net))
        return dotted(name, total, _shared_reason(dealt.round))
    playing = [each.number for each in numbered(dealt.round) if each.is_to_play]
    if playing and pointing:
        which = _("playing **hand {number}** of {count}").format(
            number=playing[0], count=len(seats)
        )
        return dotted(name, which)
    count = ngettext("{count} hand", "{count} hands", len(seats)).format(count=len(seats))
    return dotted(name, count)


def _captioned(each: NumberedHand, round: RoundView, style: Style) -> str:
    hand = each.hand
    cards = _mark(each) + _cards(hand, round, style)
    caption = dotted(
        title(each.number),
        _result(hand, style) or hands.stake(hand, vocabulary_of(round.rules)),
        _reason(hand, round, style),
    )
    return f"## {cards}\n**{caption}**" if each.is_to_play else f"### {cards}\n-# {caption}"


def _in_a_row(each: NumberedHand, round: RoundView, style: Style) -> str:
    hand = each.hand
    cards = f"{_mark(each)}{each.number}\xa0· {_cards(hand, round, style)}"
    row = dotted(cards, _result(hand, style) or chips(hand.stake + hand.free))
    return f"### {row}" if each.is_to_play else row


def _cards(hand: HandView, round: RoundView, style: Style) -> str:
    if len(hand.cards) == 1:
        return _("{card} up next").format(card=style.cards(hand.cards))
    return hands.held(hand, vocabulary_of(round.rules), style)


def _mark(each: NumberedHand) -> str:
    if each.is_to_play:
        return f"{hands.TO_PLAY} "
    return hands.result_mark(each.hand.net, [each.hand])


def _result(hand: HandView, style: Style) -> str | None:
    """What a settled hand won or lost."""
    if hand.net is None:
        return None
    if not hand.net:
        return pgettext("result", "push")
    return _in_words(hand.net) if style.spoken else f"**{signed(hand.net)}**"


def _in_words(net: Chips) -> str:
    if net > 0:
        # Translators: Beside one hand, for a screen reader.
        return _("won {amount}").format(amount=chips(net))
    return _("lost {amount}").format(amount=chips(-net))


def _reason(hand: HandView, round: RoundView, style: Style) -> str | None:
    """Why a settled hand was paid as it was, unless its cards say so already."""
    if hand.net is None or hand.kind is Kind.BUST or style.terse:
        return None
    why = results.reason(hand, round)
    return None if why == _shared_reason(round) else why


def _shared_reason(round: RoundView) -> str | None:
    return results.shared_reason((hand for seat in round.seats for hand in seat.hands), round)


def _side_bets(round: RoundView) -> list[str]:
    """A line for each side bet that won, and one for all that lost."""
    wagers = [(at, wager) for at, seat in enumerate(round.seats, 1) for wager in seat.side_bets]
    said = [dotted(title(str(at)), decided(wager)) for at, wager in wagers if wager.line]
    if lost := [wager.net for _at, wager in wagers if not wager.line]:
        missed = ngettext(
            "{count} side bet lost, {net}", "{count} side bets lost, {net}", len(lost)
        ).format(count=len(lost), net=signed(sum(lost)))
        said.append(missed)
    return [f"-# {line}" for line in said]


def _insurance(round: RoundView) -> str | None:
    if not (stake := sum(seat.insurance or 0 for seat in round.seats)):
        return None
    if round.seats[0].insurance_net is None:
        return _("-# Insured for {stake}").format(stake=chips(stake))
    net = sum(seat.insurance_net or 0 for seat in round.seats)
    return _("-# Insurance: {net}").format(net=signed(net))
