"""Deeds: the things that a player does or is dealt, which quests and achievements count.

A round is one win or loss, however many hands the player has, and only the cards and moves of their
first hand count. So more bets earn nothing more. Side bets and insurance are left out too, which
keeps a quest from ever making a poor bet worth taking.
"""

from enum import StrEnum, auto

from bot.game.cards import CARDS_BY_CODE, RANKS, Card, is_ace, points, rank, suit, total
from bot.game.chips import Chips
from bot.game.hand import Hand
from bot.game.stats import GradedSeat
from bot.game.table.modes.home import HomeGame
from bot.game.table.modes.tournament import Final
from bot.game.table.parts import Dealt
from bot.game.table.state import Table

BIG_TABLE = 4  # Players.
HOT_STREAK = 5  # Wins in a row.
_RED_SUITS = (1, 2)
_FACES = {RANKS.index(each) for each in "JQK"}
_ACE_AND_JACK_OF_SPADES = {CARDS_BY_CODE["AS"], CARDS_BY_CODE["JS"]}
# For a best hand, a blackjack and three sevens count as this many cards.
_AS_RARE_AS: dict[tuple[int, ...], int] = {(1, 10): 4, (7, 7, 7): 6}


class Deed(StrEnum):
    """One kind of deed. A win is also a deed under the name of its variant."""

    # Taking part
    ROUND = auto()
    WITH_FRIENDS = auto()
    AT_A_BIG_TABLE = auto()
    HOME_GAME_ROUND = auto()
    DEALING = auto()
    TOURNAMENT_ROUND = auto()
    FINAL_ROUND = auto()
    TOURNAMENT_WIN = auto()
    FIRST_ROUND_TODAY = auto()
    QUEST = auto()
    ALL_QUESTS = auto()

    # The first two cards, which no move can change
    ACE = auto()
    FACE_CARD = auto()
    PAIR = auto()
    SAME_SUIT = auto()
    TWO_RED = auto()
    TWO_BLACK = auto()
    STRONG_START = auto()  # 19 or more.
    NATURAL = auto()
    NO_NATURAL = auto()
    SUITED_NATURAL = auto()
    ACE_AND_JACK_OF_SPADES = auto()

    # The finished hand
    WIN = auto()
    LOSS = auto()  # It only ends a streak.
    HOT_STREAK = auto()  # By the count that the table shows, which includes side bets.
    COMEBACK = auto()  # A win from a start of 12 to 16.
    DOUBLE_WON = auto()
    SPLIT_WON = auto()  # Every hand of the split.
    BIG_SPLIT_WON = auto()  # Every one of three hands or more.
    THREE_SEVENS = auto()
    SIX_SEVEN_EIGHT = auto()
    FIVE_CARD_21 = auto()

    # Skill
    RIGHT_MOVE = auto()
    PERFECT_ROUND = auto()
    MISTAKE = auto()
    ANSWER = auto()
    RIGHT_ANSWER = auto()
    WRONG_ANSWER = auto()
    RIGHT_COUNT = auto()
    PERFECT_PUZZLE = auto()


Deeds = dict[str, int]  # How many times each deed was done. None is listed with 0.


def of_table(table: Table, players: int) -> list[str]:
    """The deeds of everyone who took part in a round at this table."""
    deeds: list[str] = [Deed.ROUND]
    if isinstance(table.bank, HomeGame):
        deeds.append(Deed.HOME_GAME_ROUND)
    elif isinstance(table.bank, Final):
        deeds += [Deed.TOURNAMENT_ROUND, Deed.FINAL_ROUND]
    elif table.bank.has_entrants():
        deeds.append(Deed.TOURNAMENT_ROUND)
    if players > 1:
        deeds.append(Deed.WITH_FRIENDS)
    if players >= BIG_TABLE:
        deeds.append(Deed.AT_A_BIG_TABLE)
    return deeds


def of_seat(dealt: Dealt, seat: int) -> tuple[list[str], list[Hand]]:
    """The deeds of the player whose first seat this is, and that seat's hands that won."""
    round = dealt.round
    hands, drawn = round.seats[seat].hands, round.shoe.drawn
    # A split parts the first two cards. The shoe dealt the dealer's upcard between them.
    first, second = drawn[seat], drawn[len(round.seats) + 1 + seat]
    deeds = _of_first_cards(first, second)
    nets = _nets_of_hands(dealt, seat)
    won = [hand for hand, net in zip(hands, nets, strict=True) if net > 0]
    other_seats = range(1, len(round.seats)) if dealt.several_hands else ()
    net = sum(nets) + sum(sum(_nets_of_hands(dealt, other)) for other in other_seats)
    if net:
        deeds += [Deed.WIN, round.rules.variant] if net > 0 else [Deed.LOSS]
    if dealt.sessions and dealt.sessions[seat].streak >= HOT_STREAK:
        deeds.append(Deed.HOT_STREAK)
    if sum(nets) > 0 and 12 <= total((first, second)).value <= 16:
        deeds.append(Deed.COMEBACK)
    if any(hand.doubled for hand in won):
        deeds.append(Deed.DOUBLE_WON)
    if len(won) == len(hands) > 1:
        deeds += [Deed.SPLIT_WON, Deed.BIG_SPLIT_WON] if len(won) > 2 else [Deed.SPLIT_WON]
    for hand in hands:
        if len(hand.cards) > 2 and hand.total.value == 21:
            deeds += _of_21(hand)
    return deeds, won


def of_grade(graded: GradedSeat) -> Deeds:
    """The deeds of a graded round. A move that was hinted, or that timed out, is not graded."""
    right = graded.first_hand_best_moves
    deeds: Deeds = {Deed.RIGHT_MOVE: right} if right else {}
    if graded.best_moves < graded.decisions:
        deeds[Deed.MISTAKE] = 1
    elif right:
        deeds[Deed.PERFECT_ROUND] = 1
    return deeds


def merit(cards: tuple[Card, ...]) -> tuple[int, int]:
    """How good a winning hand is: by its total, and then by how many cards it has."""
    values = tuple(sorted(map(points, cards)))
    return total(cards).value, _AS_RARE_AS.get(values, len(cards))


def _nets_of_hands(dealt: Dealt, seat: int) -> list[Chips]:
    played = dealt.round.seats[seat]
    if len(played.hands) == 1 and not played.side_wagers:  # The usual case needs no settling again.
        return [dealt.nets[seat]]
    settlement = dealt.round.settlement(seat)
    return [settlement[position] for position in range(len(played.hands))]


def _of_first_cards(first: Card, second: Card) -> list[str]:
    value = total((first, second)).value
    reds = (suit(first) in _RED_SUITS) + (suit(second) in _RED_SUITS)
    is_suited = suit(first) == suit(second)
    facts = (
        (Deed.ACE, is_ace(first) or is_ace(second)),
        (Deed.FACE_CARD, rank(first) in _FACES or rank(second) in _FACES),
        (Deed.PAIR, points(first) == points(second)),
        (Deed.SAME_SUIT, is_suited),
        (Deed.TWO_RED, reds == 2),
        (Deed.TWO_BLACK, reds == 0),
        (Deed.STRONG_START, value >= 19),
        (Deed.NATURAL, value == 21),
        (Deed.NO_NATURAL, value != 21),
        (Deed.SUITED_NATURAL, value == 21 and is_suited),
        (Deed.ACE_AND_JACK_OF_SPADES, {first, second} == _ACE_AND_JACK_OF_SPADES),
    )
    return [deed for deed, holds in facts if holds]


def _of_21(hand: Hand) -> list[str]:
    if len(hand.cards) >= 5:
        return [Deed.FIVE_CARD_21]
    values = sorted(map(points, hand.cards))
    if values == [7, 7, 7]:
        return [Deed.THREE_SEVENS]
    return [Deed.SIX_SEVEN_EIGHT] if values == [6, 7, 8] else []
