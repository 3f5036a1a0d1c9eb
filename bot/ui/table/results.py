"""How a round came out for a seat, and why."""

import math
from collections.abc import Iterable

from bot.game.hand import Kind
from bot.game.table.view import DealtView
from bot.game.view import HandView, RoundView, SeatView
from bot.ui.words.currency import marked
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.text import chips, dotted, labelled, signed
from bot.ui.words.vocabulary import vocabulary_of

SHORTEST_STREAK = 2


def net_in_short(seat: SeatView) -> str:
    """A settled seat's result as a signed amount, "push" or "even"."""
    assert seat.net is not None
    if seat.net:
        return signed(seat.net)
    is_a_tie = not (seat.side_bets or any(hand.net for hand in seat.hands))
    # Translators: A push is a tie. Even is when gains and losses cancel out.
    return pgettext("result", "push") if is_a_tie else pgettext("result", "even")


def net_in_words(name: str, seat: SeatView) -> str:
    """A settled seat's result as a phrase, such as "Ann won 50"."""
    assert seat.net is not None
    if seat.net > 0:
        return _("{name} won {amount}").format(name=name, amount=chips(seat.net))
    if seat.net < 0:
        return _("{name} lost {amount}").format(name=name, amount=chips(-seat.net))
    return labelled(name, net_in_short(seat))


def reason(hand: HandView, round: RoundView) -> str:
    """Why a settled hand was paid as it was."""
    dealer, words = round.dealer, vocabulary_of(round.rules)
    own, theirs, net = hand.total.value, dealer.total.value, hand.net or 0
    if hand.kind is Kind.SURRENDERED:
        return _("half the doubled bet refunded") if hand.doubled else _("half the bet refunded")
    if hand.kind is Kind.BUST:
        return pgettext("result", "bust")
    if net > 0 and hand.kind is not Kind.TOTAL:
        return words.paid_for(hand, _ratio(net, hand.stake + hand.free))
    if dealer.kind in words.dealer_has:
        return str(words.dealer_has[dealer.kind])
    if dealer.kind is Kind.BUST:
        return _("dealer busts")
    if theirs > 21:
        return _("dealer's {total} is a push").format(total=theirs)
    if own == theirs:
        return _("dealer wins ties") if net < 0 else _("both have {total}").format(total=own)
    if own > theirs:
        return _("{own} beats {dealers}").format(own=own, dealers=theirs)
    return _("{own} loses to {dealers}").format(own=own, dealers=theirs)


def shared_reason(hands: Iterable[HandView], round: RoundView) -> str | None:
    """The reason that several of a player's settled hands share, which is then given only once.

    It is one that says nothing of their own cards, such as that the dealer busts.
    """
    dealer = round.dealer
    if dealer.kind is Kind.TOTAL and dealer.total.value <= 21:
        return None
    reasons = [reason(h, round) for h in hands if h.net is not None and h.kind is Kind.TOTAL]
    return reasons[0] if len(reasons) > 1 and len(set(reasons)) == 1 else None


def took_even_money(seat: SeatView) -> bool:
    """Whether a settled seat insured its blackjack, and so won exactly its bet either way."""
    hand = seat.hands[0]
    if hand.kind is not Kind.NATURAL or hand.net is None or seat.insurance_net is None:
        return False
    return 2 * (seat.insurance or 0) == seat.bet == hand.net + seat.insurance_net


def standing(dealt: DealtView, position: int) -> str:
    """A player's chips after the round, their total since they sat down, and their streak."""
    held = chips(dealt.balances[position])
    # Translators: A stack is a player's chips in a home game or a tournament.
    holding = (
        _("stack {chips}").format(chips=held)
        if dealt.for_stacks
        else _("balance {chips}").format(chips=marked(held))
    )
    session = dealt.sessions[position] if dealt.sessions else None
    if not session or session.rounds < 2:
        return holding
    so_far = _("{net} this session").format(net=signed(session.net))
    return dotted(holding, so_far, _winning_streak(session.streak))


def _winning_streak(wins: int) -> str | None:
    """The cheer for a winning streak. A losing streak is never pointed out."""
    if wins < SHORTEST_STREAK:
        return None
    streak = ngettext("{count} win in a row!", "{count} wins in a row!", wins).format(count=wins)
    return f"🔥 {streak}".replace(" ", "\xa0")  # On a phone, it goes to a line of its own.


def _ratio(won: int, stake: int) -> str:
    common = math.gcd(won, stake)
    return f"{won // common}:{stake // common}"
