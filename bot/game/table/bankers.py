"""Finds the banker who runs a table's mode during one step."""

from bot.game.table.draft import Draft
from bot.game.table.modes.home import HomeBanker, HomeGame
from bot.game.table.modes.house import Banker, House
from bot.game.table.modes.practice import Practice, PracticeBanker
from bot.game.table.modes.solo import SoloBanker, SoloHouse
from bot.game.table.modes.tournament import Final, FinalBanker, Qualifier, QualifierBanker

_BANKERS: dict[type[House], type[Banker]] = {
    House: Banker,
    HomeGame: HomeBanker,
    SoloHouse: SoloBanker,
    Practice: PracticeBanker,
    Qualifier: QualifierBanker,
    Final: FinalBanker,
}


def banker(draft: Draft) -> Banker:
    return _BANKERS[type(draft.table.bank)](draft)
