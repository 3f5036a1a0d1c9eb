"""What each kind of bank does in the course of a step."""

from bot.game.table.bankers.home import HomeBanker
from bot.game.table.bankers.house import Banker
from bot.game.table.banks.home import HomeGame
from bot.game.table.banks.house import House
from bot.game.table.draft import Draft

_BANKERS: dict[type[House], type[Banker]] = {House: Banker, HomeGame: HomeBanker}


def banker(draft: Draft) -> Banker:
    return _BANKERS[type(draft.table.bank)](draft)
