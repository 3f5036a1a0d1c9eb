"""The banker at an entrant's own table, who counts their hands."""

from msgspec.structs import replace

from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.round import Phase
from bot.game.table.bankers.solo import SoloBanker
from bot.game.table.banks.tournament import Qualifier
from bot.game.table.parts import Dealt
from bot.game.tournament import MINIMUM


class QualifierBanker(SoloBanker):
    def before_bet(self, person: Person) -> None:
        super().before_bet(person)
        if self.draft.table.bank.is_finished():
            raise Refusal(Why.NO_HANDS_LEFT)

    def after_round(self, dealt: Dealt) -> None:
        bank = self.draft.table.bank
        assert isinstance(bank, Qualifier)
        if dealt.round.phase is Phase.SETTLED:
            broke = dealt.balances[0] < MINIMUM
            self.draft.change(bank=replace(bank, hands_left=bank.hands_left - 1, broke=broke))
