"""Why the best move beats another move, in words that a beginner can follow.

Hints, reviews and drills all use these. Each sentence is chosen by the solver's numbers for the
hand, and not by a rule of thumb, so it is true in every game.
"""

from msgspec.structs import replace

from bot.game.cards import ALL_CARDS, is_ace, points
from bot.game.hand import Hand, Move
from bot.game.spots import Position
from bot.game.variants import variant_of
from bot.odds.results import Advice, Verdict
from bot.ui.words.advice import places_to_tell_apart, total_name, with_sign
from bot.ui.words.language import _
from bot.ui.words.text import percent, sentences
from bot.ui.words.vocabulary import move_at, vocabulary_of

_TOO_CLOSE_TO_CALL = 0.01  # On a bet of 100. The averages could not show a smaller difference.
_CLOSE_SURRENDER = 5  # On a bet of 100.
_BEATS_A_DEALER = 17  # A lower total can win only if the dealer busts.


def reason_for(verdict: Verdict) -> str:
    """Why the best move beats the move that was made, with the average result of each.

    A move that was the best is compared with basic strategy's if that differs, and otherwise with
    the next best.
    """
    advice, position, charted = verdict.advice, verdict.position, verdict.charted
    others = (move for move in (verdict.move, charted) if move and move is not advice.best)
    other = next(others, next_best(advice))
    if not other or _gap(advice, other) < _TOO_CLOSE_TO_CALL:
        return reason(advice, position, other)
    return sentences(
        reason(advice, position, other),
        _averages(advice, position, other),
        _unlike_basic_strategy(verdict),
    )


def next_best(advice: Advice) -> Move | None:
    """The move that a player might pick instead of the best, if there is any other.

    Surrender is often second best only because its loss is fixed, so it counts only if it is close.
    """
    others = [move for move, _gain in advice.ranking[1:]]
    tempting = (m for m in others if m is not Move.SURRENDER or _gap(advice, m) < _CLOSE_SURRENDER)
    return next(tempting, others[0] if others else None)


def reason(advice: Advice, position: Position, other: Move | None) -> str:
    """Why the best move beats `other`, which is None if there is nothing else to do."""
    best = advice.best
    if not other:
        if position.insurance:
            return _("You can't afford insurance.")
        return _("It's the only move that you can make.")
    if (gap := _gap(advice, other)) < _TOO_CLOSE_TO_CALL:
        one, two = move_at(position, best), move_at(position, other)
        if gap:
            return _("{one} and {two} are almost equally good here.").format(one=one, two=two)
        return _("{one} and {two} are equally good here.").format(one=one, two=two)
    if position.insurance:
        return _about_insurance(advice)
    if Move.SURRENDER in (best, other):
        return _about_giving_up(advice, position)
    if _is_free(position, best) and not _is_free(position, other):
        return _("It's free: the extra bet can win for you, and costs you nothing if it loses.")
    if best is Move.SPLIT:
        return _why_split(advice, position)
    if other is Move.SPLIT:
        return _why_not_split(advice, position)
    if best is Move.STAND:
        return _why_stand(advice, position)
    if best is Move.DOUBLE:
        return _why_double(advice, position, other)
    return _why_hit(advice, position) if other is Move.STAND else _why_not_double(advice, position)


def _averages(advice: Advice, position: Position, other: Move) -> str:
    places = places_to_tell_apart(_gap(advice, other))
    best, worse = (
        f"{move_at(position, move)} {with_sign(_per_hundred(advice, move), places)}"
        for move in (advice.best, other)
    )
    # Translators: Two moves with what each wins or loses, as in "Hit +11, Double +9".
    return _("Average result on a bet of 100: {best}, {other}.").format(best=best, other=worse)


def _unlike_basic_strategy(verdict: Verdict) -> str | None:
    """A note for when basic strategy's move is not the best one."""
    if not verdict.charted or _gap(verdict.advice, verdict.charted) < _TOO_CLOSE_TO_CALL:
        return None
    move = move_at(verdict.position, verdict.charted)
    if verdict.counting:
        return _("Basic strategy says {move}, but it doesn't know which cards are left.").format(
            move=move
        )
    return _("Basic strategy says {move}, but it doesn't look at your exact cards.").format(
        move=move
    )


def _about_insurance(advice: Advice) -> str:
    share = percent(advice.dealer_natural_chance, 1)
    if advice.best is Move.INSURE:
        return _(
            "The dealer has blackjack {share} of the time. That's more than the 1 in 3 that "
            "insurance needs."
        ).format(share=share)
    return _(
        "The dealer has blackjack only {share} of the time. Insurance needs more than 1 in 3."
    ).format(share=share)


def _about_giving_up(advice: Advice, position: Position) -> str:
    if advice.best is not Move.SURRENDER:
        return _("Giving up always loses half your bet. This hand does better if you play it out.")
    if position.hand.doubled:
        return _(
            "This hand wins only {wins} of the time, so it's better to get half your bet back."
        ).format(wins=_share(advice.standing_win_chance))
    return _("Giving up loses half your bet. Playing this hand loses even more on average.")


def _why_split(advice: Advice, position: Position) -> str:
    total, rank = _names_for_a_pair(position.hand)
    unsplit = max(gain for move, gain in advice.ranking if move is not Move.SPLIT)
    if advice.gains[Move.SPLIT] <= 0:
        return _(
            "Together, these cards are a weak {total}. Two hands that each start with {rank} lose "
            "less."
        ).format(total=total, rank=rank)
    if unsplit < 0:
        return _(
            "Together, these cards are a weak {total}. Two hands that each start with {rank} win "
            "on average."
        ).format(total=total, rank=rank)
    return _("Two hands that each start with {rank} win more than one {total} does.").format(
        total=total, rank=rank
    )


def _why_not_split(advice: Advice, position: Position) -> str:
    total, rank = _names_for_a_pair(position.hand)
    if advice.gains[Move.SPLIT] < 0:
        return _(
            "Two hands that each start with {rank} lose on average. One {total} does better."
        ).format(total=total, rank=rank)
    return _("One {total} wins more than two hands that each start with {rank}.").format(
        total=total, rank=rank
    )


def _names_for_a_pair(pair: Hand) -> tuple[str, str]:
    """The pair's total and one of its cards, such as "hard 16" and "8"."""
    card = pair.cards[0]
    # Translators: As in "two hands that each start with an ace". Other cards are numbers.
    return total_name(pair.total), _("an ace") if is_ace(card) else str(points(card))


def _why_stand(advice: Advice, position: Position) -> str:
    wins, bust = _share(advice.standing_win_chance), _share(advice.bust_chance)
    if advice.standing_win_chance == 1:
        return _("You already have the dealer beaten. Another card could only spoil that.")
    if not advice.bust_chance:
        return sentences(
            _("As it is, your hand wins {wins} of the time.").format(wins=wins),
            _("On average, another card makes it worse."),
        )
    if position.hand.total.value < _BEATS_A_DEALER and advice.dealer_bust_chance:
        return _(
            "Another card busts you {bust} of the time. Let the dealer take the risk: they bust "
            "{dealer_bust} of the time."
        ).format(bust=bust, dealer_bust=_share(advice.dealer_bust_chance))
    return _(
        "Another card busts you {bust} of the time. Without it, you win {wins} of the time."
    ).format(bust=bust, wins=wins)


def _why_hit(advice: Advice, position: Position) -> str:
    wins, bust = _share(advice.standing_win_chance), _share(advice.bust_chance)
    if not advice.standing_win_chance:
        return _("This hand can't win as it is. Only another card can help.")
    if special := vocabulary_of(position.rules).why_draw(position.rules, position.hand):
        why = special
    elif advice.bust_chance:
        why = _("A card busts you {bust} of the time, but it's worth the risk.").format(bust=bust)
    else:
        why = _("The next card can't bust you, so try for more.")
    return sentences(_("As it is, your hand wins {wins} of the time.").format(wins=wins), why)


def _why_double(advice: Advice, position: Position, other: Move) -> str:
    if advice.gains[Move.DOUBLE] <= 0:
        return _("This hand loses on average whatever you do. This move loses the least.")
    if other is Move.STAND and advice.gains[other] > 0:
        return _("This hand already wins on average. A card with twice the bet wins even more.")
    rules, is_like_a_hit = position.rules, _can_draw_after_doubling(position)
    return sentences(
        vocabulary_of(rules).why_draw(rules, position.hand) if is_like_a_hit else None,
        _("With another card, this hand wins on average. So it pays to double your bet."),
    )


def _why_not_double(advice: Advice, position: Position) -> str:
    """Why hitting beats doubling."""
    hit, double = move_at(position, Move.HIT), move_at(position, Move.DOUBLE)
    if advice.gains[Move.HIT] < 0 and not _is_free(position, Move.DOUBLE):
        return _("This hand loses on average, so doubling your bet only loses more.")
    if _can_draw_after_doubling(position):
        return _(
            "You can double your bet only once. {hit} now, and keep {double} for a stronger hand."
        ).format(hit=hit, double=double)
    one_card = _(
        "{double} gives you only one card, even if it's a bad one. {hit} lets you take more."
    ).format(hit=hit, double=double)
    has_bonuses = variant_of(position.rules).bonuses
    return sentences(one_card, _("A doubled hand also gets no bonus.") if has_bonuses else None)


def _can_draw_after_doubling(position: Position) -> bool:
    rules, variant = position.rules, variant_of(position.rules)
    doubled = replace(position.hand, cards=tuple(ALL_CARDS[1:4]), doubled=True)  # A low total.
    return not (variant.closes(rules, doubled, 1) or variant.why_not_hit(rules, doubled))


def _is_free(position: Position, move: Move) -> bool:
    return variant_of(position.rules).is_free(position.rules, position.hand, move)


def _per_hundred(advice: Advice, move: Move) -> float:
    """The move's average result on a bet of 100."""
    return 100 * advice.gains[move] / advice.bet


def _gap(advice: Advice, move: Move) -> float:
    """How much worse than the best the move is, on a bet of 100."""
    return _per_hundred(advice, advice.best) - _per_hundred(advice, move)


def _share(chance: float | None) -> str:
    """A chance as a whole percentage, which is 0% or 100% only if it is exactly that."""
    return percent(min(0.99, max(0.01, chance)) if chance and chance < 1 else chance or 0)
