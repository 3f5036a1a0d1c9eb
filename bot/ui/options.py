"""The table options in plain words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.ui.text import count, dotted
from bot.ui.vocabulary import vocabulary_of


class Wording(NamedTuple):
    title: str
    meaning: str
    values: Mapping[Any, str] = {}
    unit: str = ""


_YES_NO = {True: "yes", False: "no"}

WORDING = {
    "variant": Wording(
        "Game", "Which game is dealt.", {"blackjack": "Blackjack", "pontoon": "Pontoon"}
    ),
    "decks": Wording("Decks", "How many decks are shuffled together into the shoe."),
    "hit_soft_17": Wording(
        "Dealer on soft 17",
        "Whether the dealer takes a card on a 17 that counts an ace as 11.",
        {True: "draws", False: "stops"},
    ),
    "blackjack_pays": Wording("Blackjack pays", "At 3:2, a bet of 100 wins 150."),
    "peek": Wording(
        "Dealer checks for blackjack",
        "If only at the end, a dealer blackjack also takes doubled and split bets.",
        {True: "before you play", False: "at the end"},
    ),
    "double_on": Wording(
        "Double on",
        "Which two-card hands may double. An ace counted as 11 rules a hand out of a range.",
        {"any": "any two cards", "9-11": "9 to 11", "10-11": "10 or 11"},
    ),
    "double_after_split": Wording("Double after a split", "Split hands may double.", _YES_NO),
    "split_on": Wording(
        "A pair is",
        "Whether a jack and a king may be split.",
        {"value": "same value", "rank": "same rank"},
    ),
    "max_hands": Wording("Most hands after splitting", "1 forbids splitting."),
    "resplit_aces": Wording(
        "Split aces again", "A split ace that draws an ace may be split again.", _YES_NO
    ),
    "hit_split_aces": Wording(
        "Hit split aces", "If not, each split ace takes one card only.", _YES_NO
    ),
    "surrender": Wording("Surrender", "Players may give up a hand for half the bet.", _YES_NO),
    "insurance": Wording("Insurance", "A side bet when the dealer shows an ace.", _YES_NO),
    "penetration": Wording(
        "Shuffle after",
        "How much of the shoe is dealt before a shuffle. Lower it to blunt card counting.",
        {0: "every round"},
        "% of the shoe",
    ),
    "turns": Wording(
        "Turns",
        "Playing together makes a full table much quicker.",
        {"in-order": "one at a time", "together": "everyone at once"},
    ),
    "hints": Wording(
        "Hints",
        "Counting hints use every card seen since the shuffle.",
        {"off": "off", "basic": "basic", "counting": "counting cards"},
    ),
    "seats": Wording("Seats", "How many can play at once."),
    "min_bet": Wording("Smallest bet", "In whole chips."),
    "max_bet": Wording("Largest bet", "It limits the opening bet only."),
    "bet_seconds": Wording("Time to bet", "Counted from the first bet.", unit=" s"),
    "turn_seconds": Wording("Time to decide", "Counted afresh for each decision.", unit=" s"),
}


def value_in_words(key: str, value: Any) -> str:
    wording = WORDING[key]
    if value in wording.values:
        return wording.values[value]
    return f"{value:,}{wording.unit}" if isinstance(value, int) else str(value)


def option_line(rules: Rules, key: str) -> str:
    return f"{WORDING[key].title}: **{value_in_words(key, getattr(rules, key))}**"


def option_lines(rules: Rules) -> list[str]:
    return [option_line(rules, key) for key in variant_of(rules).options]


def headline(rules: Rules) -> str:
    return dotted(
        vocabulary_of(rules).pays(rules),
        f"Dealer {value_in_words('hit_soft_17', rules.hit_soft_17)} on soft 17",
        count(rules.decks, "deck"),
    )
