"""The options of tables and of the economy, in plain words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from bot.game.economy import Economy
from bot.game.parsing.options import Option, OptionWhy, UnknownOption, Value, fold, parse_value
from bot.game.refusals import Refusal
from bot.game.rules import Rules, differences
from bot.game.variants import PRESETS, variant_of
from bot.ui.words.text import count, dotted, listed
from bot.ui.words.vocabulary import vocabulary_of

FEW_VALUES = 10


class Wording(NamedTuple):
    title: str
    meaning: str
    values: Mapping[Any, str] = {}
    unit: str = ""


_YES_NO = {True: "yes", False: "no"}
_OFF = {0: "off"}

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
    "starting_chips": Wording("Starting chips", "What a new player is given, once.", {0: "none"}),
    "daily_chips": Wording("Daily chips", "What `/blackjack daily` gives.", _OFF),
    "daily_hours": Wording("Time between dailies", "Counted from the last claim.", unit=" h"),
    "rescue_chips": Wording("Rescue chips", "Offered to a player who can't afford a bet.", _OFF),
    "rescue_minutes": Wording("Time between rescues", "Counted from the last one.", unit=" min"),
    "gift_cap": Wording("Gift cap", "The most that one member can be given in 24 hours.", _OFF),
    "gift_account_days": Wording(
        "Account age for gifts", "Newer Discord accounts neither give nor get.", {0: "any"}, " days"
    ),
    "leaderboard": Wording("Leaderboard", "Whether `/blackjack leaderboard` works.", _YES_NO),
    "home_games": Wording("Home games", "Whether members may host games of their own.", _YES_NO),
}


def value_in_words(key: str, value: Any) -> str:
    wording = WORDING[key]
    if value in wording.values:
        return wording.values[value]
    return f"{value:,}{wording.unit}" if isinstance(value, int) else str(value)


def values_that_work(option: Option) -> str:
    if isinstance(option.values, range):
        return f"{option.values[0]:,} to {option.values[-1]:,} {option.unit}"
    if isinstance(option.default, bool):
        return "`yes` or `no`"
    return listed((f"`{value}`" for value in option.values), "or")


def find_option(options: Mapping[str, Option], typed: str) -> Option:
    """By its key or its title."""
    for key, option in options.items():
        if fold(typed) in (fold(key), fold(WORDING[key].title), fold(option_label(key))):
            return option
    raise Refusal(UnknownOption(tuple(options)))


def find_preset(typed: str) -> Rules:
    for name, preset in PRESETS.items():
        if fold(typed) == fold(name):
            return preset
    raise Refusal(OptionWhy.UNKNOWN_PRESET)


def read_value(option: Option, typed: str) -> Value:
    words = WORDING[option.key].values
    shown = {value: value_in_words(option.key, value) for value in suggested_values(option)}
    return parse_value(option, typed, {**words, **shown})


def option_label(key: str) -> str:
    return f"{WORDING[key].title} ({key})"


def suggested_values(option: Option) -> Sequence[Value]:
    """All of them if there are few; otherwise the ends and the default."""
    values = option.values
    if len(values) <= FEW_VALUES:
        return values
    return sorted({int(values[0]), int(option.default), int(values[-1])})


def change_lines(before: Rules, after: Rules) -> list[str]:
    return [
        f"{WORDING[key].title}: {value_in_words(key, getattr(before, key))} → "
        f"**{value_in_words(key, value)}**"
        for key, value in differences(before, after).items()
        if key in variant_of(after).options
    ]


def option_line(settings: Rules | Economy, key: str) -> str:
    return f"{WORDING[key].title}: **{value_in_words(key, getattr(settings, key))}**"


def option_lines(rules: Rules) -> list[str]:
    return [option_line(rules, key) for key in variant_of(rules).options]


@lru_cache(maxsize=256)
def headline(rules: Rules) -> str:
    return dotted(
        vocabulary_of(rules).pays(rules),
        f"Dealer {value_in_words('hit_soft_17', rules.hit_soft_17)} on soft 17",
        count(rules.decks, "deck"),
    )
