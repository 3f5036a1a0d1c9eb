"""A solo table's banker: one hand at a time, and one timeout finishes all of it."""

from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.table.bankers.house import Banker


class SoloBanker(Banker):
    def before_bet(self, person: Person) -> None:
        if self.draft.table.live:
            raise Refusal(Why.HAND_IN_PLAY)

    def after_timeout(self, player: PlayerId) -> None:
        self.draft.change_player(player, away=True)
