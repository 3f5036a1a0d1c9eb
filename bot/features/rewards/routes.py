"""The ids of the buttons and menus for rewards. Its pages lead to each other."""

from enum import StrEnum, auto

from bot.features.rewards.items import Slot
from bot.game.chips import Chips, PlayerId
from bot.ui.layout.routes import Route


class ProfilePage(StrEnum):
    """The ways to look at a profile."""

    USUAL = auto()  # In words for a player whose style is words, and otherwise as a picture.
    PICTURE = auto()
    WORDS = auto()


# These answer with a new private message, so they work from any message.
DAILY = Route[()]("open-daily")
PROFILE = Route[()]("open-profile")
SHOP = Route[()]("open-shop")

CLAIM = Route[()]("claim-quests")  # At a shared table, or under a refusal.
CLAIM_AT_OWN_TABLE = Route[()]("claim-at-table")

# These redraw the private page that they are on.
CLAIM_ON_A_PAGE = Route[()]("claim-on-page")
PROFILE_PAGE = Route[ProfilePage, PlayerId]("profile-page")
ACHIEVEMENTS = Route[PlayerId]("achievements")
ACHIEVEMENT_GROUP = Route[PlayerId]("achievement-group")
WARDROBE = Route[()]("wardrobe")
WEAR = Route[Slot, int]("wear")  # With which of the slot's menus it is.
SHOP_FRONT = Route[()]("shop-front")
SHOW_ITEM = Route[Slot]("shop-item")
SHOW_ROLE = Route[()]("shop-role")
USE_ITEM = Route[str]("use-item")
# Each has the price that was on show.
BUY_ITEM = Route[str, Chips]("buy-item")
BUY_ROLE = Route[int, Chips]("buy-role")
SELL_ROLE_ANYWAY = Route[int, Chips]("sell-role-anyway")

SHARE = Route[()]("share-profile", needs_member_permissions=True)
