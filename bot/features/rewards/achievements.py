"""The achievements. They pay no chips, and each one's name becomes a title.

To add one, add a row. Never remove a row, because members hold and wear them.
"""

from typing import NamedTuple

from bot.features.rewards.deeds import Deed
from bot.features.rewards.quests import Goal, in_a_row, times
from bot.game.variants.blackjack import Blackjack
from bot.game.variants.double_exposure import DoubleExposure
from bot.game.variants.free_bet import FreeBet
from bot.game.variants.pontoon import Pontoon
from bot.game.variants.spanish import Spanish
from bot.ui.words.language import Phrase


class Achievement(NamedTuple):
    """Something that a player can earn once."""

    key: str  # It is stored, so it never changes. No quest or item may have the same one.
    sign: str  # What its medal shows. The pictures' font must have it.
    goal: Goal
    name: Phrase
    task: Phrase


class Group(NamedTuple):
    """Achievements of one sort, whose medals share a colour."""

    name: Phrase
    colour: str
    achievements: tuple[Achievement, ...]


_RARE_HANDS = (
    Achievement(
        "natural",
        "21",
        times(1, Deed.NATURAL),
        Phrase("Natural", "player's title"),
        Phrase("Start a round with 21"),
    ),
    Achievement(
        "suited_natural",
        "♥",
        times(1, Deed.SUITED_NATURAL),
        Phrase("Well Suited", "player's title"),
        Phrase("Start a round with 21 in one suit"),
    ),
    Achievement(
        "original",
        "♠",
        times(1, Deed.ACE_AND_JACK_OF_SPADES),
        Phrase("The Original", "player's title"),
        Phrase("Start a round with the ace and jack of spades"),
    ),
    Achievement(
        "two_naturals",
        "⚡",
        in_a_row(2, Deed.NATURAL, Deed.NO_NATURAL),
        Phrase("Lightning", "player's title"),
        Phrase("Start 2 rounds in a row with 21"),
    ),
    Achievement(
        "sevens",
        "7",
        times(1, Deed.THREE_SEVENS),
        Phrase("Lucky Sevens", "player's title"),
        Phrase("Make 21 with three sevens"),
    ),
    Achievement(
        "staircase",
        "↗",
        times(1, Deed.SIX_SEVEN_EIGHT),
        Phrase("Climber", "player's title"),
        Phrase("Make 21 with a 6, a 7 and an 8"),
    ),
    Achievement(
        "five_cards",
        "5",
        times(1, Deed.FIVE_CARD_21),
        Phrase("High Five", "player's title"),
        Phrase("Make 21 with five cards or more"),
    ),
    Achievement(
        "double",
        "×2",
        times(1, Deed.DOUBLE_WON),
        Phrase("Daredevil", "player's title"),
        Phrase("Win a doubled hand"),
    ),
    Achievement(
        "split",
        "✂",
        times(1, Deed.SPLIT_WON),
        Phrase("Twin Win", "player's title"),
        Phrase("Split a pair and win both hands"),
    ),
    Achievement(
        "big_split",
        "3",
        times(1, Deed.BIG_SPLIT_WON),
        Phrase("Hat Trick", "player's title"),
        Phrase("Split into three hands and win them all"),
    ),
    Achievement(
        "hot_streak",
        "✹",
        times(1, Deed.HOT_STREAK),
        Phrase("On Fire", "player's title"),
        Phrase("Win 5 rounds in a row in one session"),
    ),
)
_SKILL = (
    Achievement(
        "moves_10",
        "✓",
        in_a_row(10, Deed.RIGHT_MOVE, Deed.MISTAKE),
        Phrase("Steady Hand", "player's title"),
        Phrase("Make 10 right moves in a row without a hint"),
    ),
    Achievement(
        "moves_30",
        "♞",
        in_a_row(30, Deed.RIGHT_MOVE, Deed.MISTAKE),
        Phrase("Strategist", "player's title"),
        Phrase("Make 30 right moves in a row without a hint"),
    ),
    Achievement(
        "moves_100",
        "♦",
        in_a_row(100, Deed.RIGHT_MOVE, Deed.MISTAKE),
        Phrase("Flawless", "player's title"),
        Phrase("Make 100 right moves in a row without a hint"),
    ),
    Achievement(
        "puzzle",
        "?",
        times(1, Deed.PERFECT_PUZZLE),
        Phrase("Puzzle Master", "player's title"),
        Phrase("Get every hand of a daily puzzle right"),
    ),
    Achievement(
        "answers_20",
        "✎",
        in_a_row(20, Deed.RIGHT_ANSWER, Deed.WRONG_ANSWER),
        Phrase("Scholar", "player's title"),
        Phrase("Get 20 answers right in a row in the drills"),
    ),
    Achievement(
        "counter",
        "±",
        times(10, Deed.RIGHT_COUNT),
        Phrase("Card Counter", "player's title"),
        Phrase("Get 10 answers right in the counting drill"),
    ),
)
_GAMES = (
    Achievement(
        "blackjack",
        "♣",
        times(5, Blackjack.name),
        Phrase("Dealer's Rival", "player's title"),
        Phrase("Win 5 rounds of Blackjack"),
    ),
    Achievement(
        "spanish",
        "☀",
        times(5, Spanish.name),
        Phrase("Matador", "player's title"),
        Phrase("Win 5 rounds of Spanish 21"),
    ),
    Achievement(
        "free_bet",
        "✿",
        times(5, FreeBet.name),
        Phrase("Free Spirit", "player's title"),
        Phrase("Win 5 rounds of Free Bet"),
    ),
    Achievement(
        "double_exposure",
        "◉",
        times(5, DoubleExposure.name),
        Phrase("Eagle Eye", "player's title"),
        Phrase("Win 5 rounds of Double Exposure"),
    ),
    Achievement(
        "pontoon",
        "⚓",
        times(5, Pontoon.name),
        Phrase("Captain", "player's title"),
        Phrase("Win 5 rounds of Pontoon"),
    ),
)
_EVENTS = (
    Achievement(
        "friends",
        "☺",
        times(5, Deed.WITH_FRIENDS),
        Phrase("Good Company", "player's title"),
        Phrase("Play 5 rounds with other players"),
    ),
    Achievement(
        "big_table",
        "♫",
        times(5, Deed.AT_A_BIG_TABLE),
        Phrase("Party Animal", "player's title"),
        Phrase("Play 5 rounds at a table of four or more"),
    ),
    Achievement(
        "home_game",
        "⌂",
        times(5, Deed.HOME_GAME_ROUND),
        Phrase("House Guest", "player's title"),
        Phrase("Play 5 rounds of a home game"),
    ),
    Achievement(
        "dealer",
        "❖",
        times(3, Deed.DEALING),
        Phrase("Croupier", "player's title"),
        Phrase("Be the dealer for 3 rounds of a home game"),
    ),
    Achievement(
        "tournament",
        "⚑",
        times(1, Deed.TOURNAMENT_ROUND),
        Phrase("Contender", "player's title"),
        Phrase("Play in a tournament"),
    ),
    Achievement(
        "final",
        "⚔",
        times(1, Deed.FINAL_ROUND),
        Phrase("Finalist", "player's title"),
        Phrase("Play in a tournament's final"),
    ),
    Achievement(
        "champion",
        "♛",
        times(1, Deed.TOURNAMENT_WIN),
        Phrase("Champion", "player's title"),
        Phrase("Win a tournament"),
    ),
    Achievement(
        "all_quests",
        "★",
        times(1, Deed.ALL_QUESTS),
        Phrase("Adventurer", "player's title"),
        Phrase("Finish all three quests in one day"),
    ),
    Achievement(
        "days_7",
        "☕",
        times(7, Deed.FIRST_ROUND_TODAY),
        Phrase("Familiar Face", "player's title"),
        Phrase("Play on 7 different days"),
    ),
    Achievement(
        "days_30",
        "☾",
        times(30, Deed.FIRST_ROUND_TODAY),
        Phrase("Old Friend", "player's title"),
        Phrase("Play on 30 different days"),
    ),
    Achievement(
        "days_100",
        "∞",
        times(100, Deed.FIRST_ROUND_TODAY),
        Phrase("Part of the Family", "player's title"),
        Phrase("Play on 100 different days"),
    ),
)
GROUPS = (
    Group(Phrase("Rare hands"), "#d3122c", _RARE_HANDS),
    Group(Phrase("Skill", "achievements"), "#2f6fe0", _SKILL),
    Group(Phrase("Games", "achievements"), "#12a37f", _GAMES),
    Group(Phrase("Friends and events"), "#8a46d6", _EVENTS),
)
ACHIEVEMENTS = {each.key: each for group in GROUPS for each in group.achievements}
