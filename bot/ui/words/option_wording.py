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
        Phrase("The game that the table plays."),
        {name: words.game for name, words in VOCABULARIES.items()},
    ),
    "decks": Wording(
        Phrase("Decks"), Phrase("How many decks are shuffled together into the shoe.")
    ),
    "hit_soft_17": Wording(
        Phrase("Dealer on soft 17"),
        Phrase("A soft 17 counts an ace as 11. If the dealer hits it, the house wins more."),
        {True: Phrase("hits", "dealer on soft 17"), False: Phrase("stands", "dealer on soft 17")},
    ),
    "blackjack_pays": Wording(Phrase("Blackjack pays"), Phrase("At 3:2, a bet of 100 wins 150.")),
    "peek": Wording(
        Phrase("Dealer checks for blackjack"),
        Phrase("With a check at the end, a dealer blackjack also wins doubles and splits."),
        {True: Phrase("before you play"), False: Phrase("at the end")},
    ),
    "double_on": Wording(
        Phrase("Double on", "option"),
        Phrase("Which hands can double. The ranges mean hard totals, with no ace counted as 11."),
        {"any": Phrase("any two cards"), "9-11": Phrase("9 to 11"), "10-11": Phrase("10 or 11")},
    ),
    "double_after_split": Wording(
        Phrase("Double after split"),
        Phrase("Players can double a hand that they have split."),
        _YES_NO,
    ),
    "split_on": Wording(
        Phrase("Split cards of", "option"),
        Phrase("A jack and a king have the same value, but not the same rank."),
        {"value": Phrase("same value"), "rank": Phrase("same rank")},
    ),
    "max_hands": Wording(
        Phrase("Maximum split hands"),
        Phrase("How many hands one bet can split into. 1 turns splitting off."),
    ),
    "resplit_aces": Wording(
        Phrase("Resplit aces"),
        Phrase("A split ace that gets another ace can be split again."),
        _YES_NO,
    ),
    "hit_split_aces": Wording(
        Phrase("Hit split aces"),
        Phrase("If this is off, each split ace gets only one card."),
        _YES_NO,
    ),
    "surrender": Wording(
        Phrase("Surrender", "option"),
        Phrase("Players can give up a hand and get half their bet back."),
        _YES_NO,
    ),
    "insurance": Wording(
        Phrase("Insurance"),
        Phrase("A side bet on a dealer blackjack, offered when the upcard is an ace."),
        _YES_NO,
    ),
    "charlie": Wording(
        Phrase("Charlie", "option"),
        Phrase("A hand that reaches this many cards without busting wins."),
        _OFF,
        _cards,
    ),
    "side_bets": Wording(
        Phrase("Side bets"), Phrase("Pairs and 21+3. They need four or more decks."), _YES_NO
    ),
    "penetration": Wording(
        Phrase("Shuffle after"),
        Phrase("How much of the shoe is dealt before a shuffle. Less makes card counting harder."),
        {0: Phrase("every round", "shuffle after")},
        _share_of_shoe,
    ),
    "turns": Wording(
        Phrase("Turns", "option"),
        Phrase("A full table is much faster when everyone plays at once."),
        {"in-order": Phrase("one at a time"), "together": Phrase("everyone at once")},
    ),
    "hints": Wording(
        Phrase("Hints"),
        Phrase("Basic hints follow basic strategy. Counting hints also use the cards seen so far."),
        {
            "off": _SWITCHED_OFF,
            "basic": Phrase("basic", "hints"),
            "counting": Phrase("counting cards"),
        },
    ),
    "seats": Wording(Phrase("Seats"), Phrase("How many players can sit at the table.")),
    "solo": Wording(
        Phrase("Solo tables"), Phrase("Members can play at a table of their own."), _YES_NO
    ),
    "solo_public": Wording(
        Phrase("Public solo tables"),
        Phrase("The channel can watch a `/bj` table. With no, only its player sees it."),
        _YES_NO,
    ),
    "solo_games": Wording(
        Phrase("Choice of solo game"),
        Phrase("Members can pick any game for their own table, not only this channel's."),
        _YES_NO,
    ),
    "solo_shoe": Wording(
        Phrase("Lasting solo shoe"),
        Phrase("With no, solo tables shuffle every round. With yes, card counters can win there."),
        _YES_NO,
    ),
    "look": Wording(
        Phrase("Style", "option"),
        Phrase(
            "Cards are the fastest. Felt is a picture of the table. Words suit a screen reader."
        ),
        {
            "cards": Phrase("cards", "look"),
            "felt": Phrase("felt", "look"),
            "words": Phrase("words", "look"),
        },
    ),
    "reveal": Wording(
        Phrase("Slow reveal"),
        Phrase("The dealer's cards turn over one by one. It takes up to two seconds."),
        _YES_NO,
    ),
    "min_bet": Wording(Phrase("Minimum bet"), Phrase("The least that a player can bet on a hand.")),
    "max_bet": Wording(
        Phrase("Maximum bet"),
        Phrase("The most that a player can bet on a hand. Doubles and splits can go higher."),
    ),
    "bet_seconds": Wording(
        Phrase("Time to bet"), Phrase("The timer starts at the first bet."), amount=_seconds
    ),
    "turn_seconds": Wording(
        Phrase("Time to decide"), Phrase("The timer restarts for each move."), amount=_seconds
    ),
    "starting_chips": Wording(
        Phrase("Starting balance"),
        Phrase("What each new player starts with."),
        {0: Phrase("none", "starting chips")},
    ),
    "daily_chips": Wording(
        Phrase("Daily amount"), Phrase("What players claim with `/blackjack daily`."), _OFF
    ),
    "daily_hours": Wording(
        Phrase("Time between dailies"),
        Phrase("This is an average: players can claim a little early."),
        amount=_hours,
    ),
    "rescue_chips": Wording(
        Phrase("Rescue amount"),
        Phrase("What a player can claim when they can't afford a bet."),
        _OFF,
    ),
    "rescue_minutes": Wording(
        Phrase("Time between rescues"),
        Phrase("How long a player waits for their next rescue."),
        amount=_minutes,
    ),
    "gift_cap": Wording(
        Phrase("Gift limit"),
        Phrase("The most that one member can receive in gifts in 24 hours."),
        _OFF,
    ),
    "gift_account_days": Wording(
        Phrase("Account age for gifts"),
        Phrase("Newer Discord accounts can't send or receive gifts."),
        {0: Phrase("any", "account age")},
        _days,
    ),
    "leaderboard": Wording(
        Phrase("Leaderboard"), Phrase("Members can use `/blackjack leaderboard`."), _YES_NO
    ),
    "home_games": Wording(
        Phrase("Home games"),
        Phrase("Members can host their own games, with one of them as the dealer."),
        _YES_NO,
    ),
    "quest_chips": Wording(
        Phrase("Quest reward"), Phrase("What each of a member's three daily quests pays."), _OFF
    ),
    "shop": Wording(
        Phrase("Shop", "option"),
        Phrase("Members can buy card backs, felts, titles and the roles that you sell."),
        _YES_NO,
    ),
    "currency_name": Wording(
        Phrase("Currency name"),
        Phrase("What amounts are counted in. It follows every number as you type it here."),
        {"": Phrase("chips", "the usual currency")},
    ),
    "currency_emoji": Wording(
        Phrase("Currency emoji"),
        Phrase("It goes before amounts in messages. Buttons and pictures can't show it."),
        {"": Phrase("none", "currency emoji")},
    ),
}
