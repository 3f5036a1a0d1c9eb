"""What each option of a table or of the economy is called, what it means, and its values."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import number
from bot.ui.words.vocabulary import VOCABULARIES


class Wording(NamedTuple):
    """The words for one option: its title, what it means, and the names of its values."""

    title: Phrase
    meaning: Phrase
    values: Mapping[Any, Phrase] = {}
    amount: Callable[[int], str] = number  # For a number that `values` does not name.


def _seconds(count: int) -> str:
    return _("{seconds} s").format(seconds=number(count))


def _minutes(count: int) -> str:
    return _("{minutes} min").format(minutes=number(count))


def _hours(count: int) -> str:
    return _("{hours} h").format(hours=number(count))


def _days(count: int) -> str:
    return ngettext("{days} day", "{days} days", count).format(days=number(count))


def _cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def _share_of_shoe(percent: int) -> str:
    return _("{percent}% of the shoe").format(percent=percent)


_YES_NO = {True: Phrase("yes"), False: Phrase("no")}
_SWITCHED_OFF = Phrase("off", "switched off")
_OFF = {0: _SWITCHED_OFF}

WORDING = {
    "variant": Wording(
        Phrase("Game", "option"),
        Phrase("Which game is dealt."),
        {name: words.game for name, words in VOCABULARIES.items()},
    ),
    "decks": Wording(
        Phrase("Decks"), Phrase("How many decks are shuffled together into the shoe.")
    ),
    "hit_soft_17": Wording(
        Phrase("Dealer on soft 17"),
        Phrase("Whether the dealer takes a card on a 17 that counts an ace as 11."),
        {True: Phrase("draws", "dealer on soft 17"), False: Phrase("stops", "dealer on soft 17")},
    ),
    "blackjack_pays": Wording(Phrase("Blackjack pays"), Phrase("At 3:2, a bet of 100 wins 150.")),
    "peek": Wording(
        Phrase("Dealer checks for blackjack"),
        Phrase("If only at the end, a dealer blackjack also takes doubled and split bets."),
        {True: Phrase("before you play"), False: Phrase("at the end")},
    ),
    "double_on": Wording(
        Phrase("Double on", "option"),
        Phrase(
            "Which two-card hands may double. An ace counted as 11 rules a hand out of a range."
        ),
        {"any": Phrase("any two cards"), "9-11": Phrase("9 to 11"), "10-11": Phrase("10 or 11")},
    ),
    "double_after_split": Wording(
        Phrase("Double after a split"), Phrase("Split hands may double."), _YES_NO
    ),
    "split_on": Wording(
        Phrase("A pair is", "option"),
        Phrase("Whether a jack and a king may be split."),
        {"value": Phrase("same value"), "rank": Phrase("same rank")},
    ),
    "max_hands": Wording(Phrase("Most hands after splitting"), Phrase("1 forbids splitting.")),
    "resplit_aces": Wording(
        Phrase("Split aces again"),
        Phrase("A split ace that draws an ace may be split again."),
        _YES_NO,
    ),
    "hit_split_aces": Wording(
        Phrase("Hit split aces"), Phrase("If not, each split ace takes one card only."), _YES_NO
    ),
    "surrender": Wording(
        Phrase("Surrender", "option"),
        Phrase("Players may give up a hand for half the bet."),
        _YES_NO,
    ),
    "insurance": Wording(
        Phrase("Insurance"), Phrase("A side bet when the dealer shows an ace."), _YES_NO
    ),
    "charlie": Wording(
        Phrase("Charlie", "option"),
        Phrase("A hand of that many cards wins if it hasn't bust."),
        _OFF,
        _cards,
    ),
    "side_bets": Wording(
        Phrase("Side bets"), Phrase("Pairs and 21+3. They need four or more decks."), _YES_NO
    ),
    "penetration": Wording(
        Phrase("Shuffle after"),
        Phrase("How much of the shoe is dealt before a shuffle. Lower it to blunt card counting."),
        {0: Phrase("every round", "shuffle after")},
        _share_of_shoe,
    ),
    "turns": Wording(
        Phrase("Turns", "option"),
        Phrase("Playing together makes a full table much quicker."),
        {"in-order": Phrase("one at a time"), "together": Phrase("everyone at once")},
    ),
    "hints": Wording(
        Phrase("Hints"),
        Phrase("Counting hints use every card seen since the shuffle."),
        {
            "off": _SWITCHED_OFF,
            "basic": Phrase("basic", "hints"),
            "counting": Phrase("counting cards"),
        },
    ),
    "seats": Wording(Phrase("Seats"), Phrase("How many can play at once.")),
    "solo": Wording(
        Phrase("Solo tables"), Phrase("Members may play at a private table of their own."), _YES_NO
    ),
    "look": Wording(
        Phrase("Look", "option"),
        Phrase("Cards are instant. The felt is a picture, and words suit a screen reader."),
        {
            "cards": Phrase("cards", "look"),
            "felt": Phrase("felt", "look"),
            "words": Phrase("words", "look"),
        },
    ),
    "reveal": Wording(
        Phrase("Turn the dealer's cards in steps"), Phrase("It takes up to two seconds."), _YES_NO
    ),
    "min_bet": Wording(Phrase("Smallest bet"), Phrase("In whole chips.")),
    "max_bet": Wording(Phrase("Largest bet"), Phrase("It limits the opening bet only.")),
    "bet_seconds": Wording(
        Phrase("Time to bet"), Phrase("Counted from the first bet."), amount=_seconds
    ),
    "turn_seconds": Wording(
        Phrase("Time to decide"), Phrase("Counted afresh for each decision."), amount=_seconds
    ),
    "starting_chips": Wording(
        Phrase("Starting chips"),
        Phrase("What a new player is given, once."),
        {0: Phrase("none", "starting chips")},
    ),
    "daily_chips": Wording(Phrase("Daily chips"), Phrase("What `/blackjack daily` gives."), _OFF),
    "daily_hours": Wording(
        Phrase("Time between dailies"),
        Phrase("On average: one may be taken a little early."),
        amount=_hours,
    ),
    "rescue_chips": Wording(
        Phrase("Rescue chips"), Phrase("Offered to a player who can't afford a bet."), _OFF
    ),
    "rescue_minutes": Wording(
        Phrase("Time between rescues"), Phrase("Counted from the last one."), amount=_minutes
    ),
    "gift_cap": Wording(
        Phrase("Gift cap"), Phrase("The most that one member can be given in 24 hours."), _OFF
    ),
    "gift_account_days": Wording(
        Phrase("Account age for gifts"),
        Phrase("Newer Discord accounts neither give nor get."),
        {0: Phrase("any", "account age")},
        _days,
    ),
    "leaderboard": Wording(
        Phrase("Leaderboard"), Phrase("Whether `/blackjack leaderboard` works."), _YES_NO
    ),
    "home_games": Wording(
        Phrase("Home games"), Phrase("Whether members may host games of their own."), _YES_NO
    ),
}
