"""What a player can wear: the shop's card backs, felts and titles, and the titles they can earn.

Never remove an item or a title, because members own and wear them.
"""

from enum import StrEnum, auto
from typing import NamedTuple, Self

from bot.features.rewards import levels
from bot.features.rewards.achievements import ACHIEVEMENTS
from bot.features.rewards.progress import Progress
from bot.features.rewards.quests import GROUPS
from bot.game.chips import CHIP, Chips
from bot.game.economy import Economy
from bot.ui.words.language import Phrase


class Slot(StrEnum):
    """Where an item is worn. The values are the fields of `Outfit`."""

    CARD_BACK = auto()
    FELT = auto()
    TITLE = auto()


class Outfit(NamedTuple):
    """The keys of the items that a player wears. An empty one means the usual look."""

    card_back: str = ""
    felt: str = ""
    title: str = ""

    def with_item(self, slot: Slot, key: str) -> Self:
        return self._replace(**{slot.value: key})


class Item(NamedTuple):
    """Something that the shop sells."""

    key: str  # It is stored, so it never changes. `bot/pictures` draws a back or a felt by it.
    slot: Slot
    days: int  # Its price, in days of free chips.
    name: Phrase

    def price(self, economy: Economy) -> Chips:
        """What it costs in a server, so that it takes as long to save for in any economy."""
        return self.days * price_of_a_day(economy)


ITEMS = {
    item.key: item
    for item in (
        Item("ruby", Slot.CARD_BACK, 1, Phrase("Ruby", "card back")),
        Item("ocean", Slot.CARD_BACK, 3, Phrase("Ocean", "card back")),
        Item("sunset", Slot.CARD_BACK, 6, Phrase("Sunset", "card back")),
        Item("moonlight", Slot.CARD_BACK, 12, Phrase("Moonlight", "card back")),
        Item("royal", Slot.CARD_BACK, 24, Phrase("Royal", "card back")),
        Item("sapphire", Slot.FELT, 2, Phrase("Sapphire", "felt")),
        Item("velvet", Slot.FELT, 4, Phrase("Velvet", "felt")),
        Item("neon", Slot.FELT, 8, Phrase("Neon", "felt")),
        Item("galaxy", Slot.FELT, 16, Phrase("Galaxy", "felt")),
        Item("black_gold", Slot.FELT, 30, Phrase("Black Gold", "felt")),
        Item("lucky_charm", Slot.TITLE, 1, Phrase("Lucky Charm", "player's title")),
        Item("night_owl", Slot.TITLE, 3, Phrase("Night Owl", "player's title")),
        Item("wild_card", Slot.TITLE, 7, Phrase("Wild Card", "player's title")),
        Item("the_boss", Slot.TITLE, 14, Phrase("The Boss", "player's title")),
        Item("royalty", Slot.TITLE, 30, Phrase("Casino Royalty", "player's title")),
    )
}
TITLES = {
    **{key: item.name for key, item in ITEMS.items() if item.slot is Slot.TITLE},
    **{levels.key_of(level): name for level, name in levels.TITLES.items()},
    **{key: each.name for key, each in ACHIEVEMENTS.items()},
}


def wardrobe(slot: Slot, progress: Progress, bought: list[str]) -> dict[str, Phrase]:
    """The names, by key, of all that a player may wear in a slot."""
    names = {key: item.name for key, item in ITEMS.items() if item.slot is slot and key in bought}
    if slot is Slot.TITLE:
        reached = [levels.key_of(level) for level in levels.TITLES if level <= progress.level]
        names |= {key: TITLES[key] for key in (*reversed(reached), *progress.achievements)}
    return names


def price_of_a_day(economy: Economy) -> Chips:
    """The unit of the shop's prices: a day's free chips, or the default's if there are none."""
    return _chips_a_day(economy) or _chips_a_day(Economy())


def _chips_a_day(economy: Economy) -> Chips:
    """The whole chips that the daily and the quests give in 24 hours, before any bonus."""
    dailies = economy.daily_chips * 24 // economy.daily_hours
    return (dailies + len(GROUPS) * economy.quest_chips) * CHIP
