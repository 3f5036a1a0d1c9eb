"""Experience, the levels that it adds up to, and the titles that they unlock."""

from bot.features.rewards.deeds import Deed, Deeds
from bot.ui.words.language import Phrase

EXPERIENCE: Deeds = {
    Deed.ROUND: 2,
    Deed.WITH_FRIENDS: 2,
    Deed.TOURNAMENT_ROUND: 3,
    Deed.RIGHT_MOVE: 1,
    Deed.RIGHT_ANSWER: 3,
    Deed.QUEST: 30,
}
# A day's quests and about ten minutes of play reach it, so hours of play earn no more.
MOST_EXPERIENCE_A_DAY = 150
_STEP = 50  # Each level takes this much more experience than the one before.

TITLES = {
    1: Phrase("Newcomer", "player's title"),
    3: Phrase("Rookie", "player's title"),
    5: Phrase("Regular", "player's title"),
    10: Phrase("Card Shark", "player's title"),
    15: Phrase("Veteran", "player's title"),
    20: Phrase("Ace", "player's title"),
    30: Phrase("Grandmaster", "player's title"),
    50: Phrase("Legend", "player's title"),
}


def experience_for(level: int) -> int:
    """The total experience at which a level starts."""
    return _STEP * level * (level - 1) // 2


def level_at(experience: int) -> int:
    level = 1
    while experience >= experience_for(level + 1):
        level += 1
    return level


def key_of(level: int) -> str:
    """The key under which a level's news and its title are stored."""
    return f"level_{level}"


def level_in(key: str) -> int | None:
    """The level that a key stands for, or None if it is the key of something else."""
    return int(key.removeprefix("level_")) if key.startswith("level_") else None
