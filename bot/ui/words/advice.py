"""Hands, costs, counts and index plays, as the coach names them."""

from collections.abc import Callable

from bot.game.cards import Total
from bot.game.chips import CHIP, Chips
from bot.game.counting import count_at, fresh_count
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.spots import Block, Sheet, Spot
from bot.game.variants import variant_of
from bot.game.view import RoundView
from bot.odds.results import IndexPlay
from bot.ui.words.language import _, pgettext
from bot.ui.words.text import decimal, lines
from bot.ui.words.vocabulary import vocabulary_of


def rounded(average: float) -> Chips:
    """An average amount, to the nearest chip. One of under a chip keeps its hundredths."""
    return round(average / CHIP) * CHIP if abs(average) >= CHIP else round(average)


def cost_in_words(cost: float, unit: Callable[[Chips], str]) -> str:
    """What a mistake costs on average, such as "12 chips". `unit` is `money` or `in_chips`."""
    if cost < 1:
        # Translators: A tiny cost, as in "This cost less than 0.01 chips".
        return _("less than {amount}").format(amount=unit(1))
    return unit(rounded(cost))


def places_to_tell_apart(gap: float) -> int:
    """How many decimals to give two averages that are this far apart, so that they differ."""
    return 0 if gap >= 2 else 1 if gap >= 0.2 else 2


def with_sign(value: float, places: int = 0) -> str:
    """A number with a plus or minus sign, unless it rounds to zero."""
    size, shown = decimal(abs(value), places), round(value, places)
    return size if not shown else f"+{size}" if shown > 0 else f"−{size}"


def capitalized(name: str) -> str:
    """A hand's name as it is written at the start of a line."""
    return name[:1].upper() + name[1:]


def rank_name(points: int) -> str:
    """A card by its points, with a word for the ace."""
    return pgettext("rank", "ace") if points == 1 else str(points)


def total_name(total: Total) -> str:
    """A total, such as "soft 17"."""
    if total.soft:
        return _("soft {total}").format(total=total.value)
    return _("hard {total}").format(total=total.value)


def pair_name(points: int) -> str:
    """A pair of cards that have these points, such as "a pair of 8s"."""
    return _("a pair of aces") if points == 1 else _("a pair of {rank}s").format(rank=points)


def spot_in_words(spot: Spot, rules: Rules) -> str:
    """A cell of the strategy chart in words, such as "hard 16 against 10"."""
    match spot.block:
        case Block.INSURANCE:
            return _("the dealer's ace")
        case Block.PAIR:
            hand = pair_name(spot.value)
        case Block.SOFT | Block.HARD:
            hand = total_name(Total(spot.value, soft=spot.block is Block.SOFT))
        case Block.DOUBLED:
            hand = _("a doubled {total}").format(total=spot.value)
    if spot.sheet is Sheet.FREE_HAND:
        hand = _("a free hand of {hand}").format(hand=hand)
    if not variant_of(rules).dealer_cards_shown:
        return _("{hand} in {cards} cards").format(hand=hand, cards=spot.column)
    is_soft = spot.sheet is Sheet.DEALER_SOFT
    dealer = total_name(Total(spot.column, soft=True)) if is_soft else rank_name(spot.column)
    return _("{hand} against {upcard}").format(hand=hand, upcard=dealer)


def index_rule(play: IndexPlay, rules: Rules) -> str:
    """An index play without its hand, such as "Stand at +2 or more"."""
    move, count = vocabulary_of(rules).move(play.move), with_sign(play.index)
    if play.unless is Move.SURRENDER:
        # Translators: A move's name, and the true count from which it is right.
        return _("{move} at {count} or more, if you can't surrender").format(move=move, count=count)
    if play.unless is Move.DOUBLE:
        # Translators: A move's name, and the true count from which it is right.
        return _("{move} at {count} or more, if you can't double").format(move=move, count=count)
    # Translators: A move's name, and the true count from which it is right.
    return _("{move} at {count} or more").format(move=move, count=count)


def index_play_line(play: IndexPlay, rules: Rules) -> str:
    """The line that names the index play for a hand, in a hint or a drill."""
    # Translators: As in "Index play: Stand at +2 or more".
    return _("Index play: **{rule}**").format(rule=index_rule(play, rules))


def no_index_plays(rules: Rules) -> str:
    """Why a game whose dealer does not show exactly one card has no index plays."""
    game = vocabulary_of(rules).game
    if variant_of(rules).dealer_cards_shown:
        return _(
            "{game} has no Hi-Lo index plays. They are made for a dealer who shows one card, and "
            "here you see both."
        ).format(game=game)
    return _(
        "{game} has no Hi-Lo index plays. They are made for a dealer who shows one card, and here "
        "you see none."
    ).format(game=game)


def count_in_words(view: RoundView) -> str:
    """The running count, the decks left and the true count."""
    count = count_at(view)
    said = _("Running count **{running}**, decks left {decks}, true count **{true}**").format(
        running=with_sign(count.running),
        decks=decimal(count.decks_left, 1),
        true=with_sign(count.true, 1),
    )
    return lines(said, short_deck_note(view.rules))


def short_deck_note(rules: Rules) -> str | None:
    """Small print on where the count starts, for a game whose decks have no 10s."""
    if not (start := fresh_count(rules)):
        return None
    return _("-# This game has no 10s, so a new shoe starts at a true count of {count}.").format(
        count=with_sign(start)
    )
