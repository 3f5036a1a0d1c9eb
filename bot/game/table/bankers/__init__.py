"""What each kind of bank does in the course of a step."""

from bot.game.table.bankers.home import HomeBanker
from bot.game.table.bankers.house import Banker
from bot.game.table.bankers.solo import SoloBanker
from bot.game.table.bankers.tournament import FinalBanker, QualifierBanker
from bot.game.table.banks.home import HomeGame
from bot.game.table.banks.house import House
from bot.game.table.banks.solo import SoloHouse
from bot.game.table.banks.tournament import Final, Qualifier
from bot.game.table.draft import Draft

_BANKERS: dict[type[House], type[Banker]] = {
    House: Banker,
    HomeGame: HomeBanker,
    SoloHouse: SoloBanker,
    Qualifier: QualifierBanker,
    Final: FinalBanker,
}


def banker(draft: Draft) -> Banker:
    return _BANKERS[type(draft.table.bank)](draft)
