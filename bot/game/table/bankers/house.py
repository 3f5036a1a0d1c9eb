"""The house's banker, who has nothing to do. Its methods are the hooks that others override."""

from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.table.draft import Draft
from bot.game.table.parts import Dealt


class Banker:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def seat_for_the_next_round(self, person: Person) -> bool:
        """Returns whether someone who tries to bet has been given a seat instead."""
        return False

    def before_bet(self, person: Person) -> None:
        """Refuse a person who may not bet."""

    def after_bet(self, person: Person) -> None:
        pass

    def on_arrival(self, person: Person) -> None:
        raise Refusal(Why.NOT_A_FINALIST)

    def on_bets_timed_out(self) -> bool:
        """Returns whether to deal."""
        return True

    def return_bets(self, player: PlayerId | None) -> None:
        self.draft.call_off_bets(player)

    def before_deal(self) -> None:
        pass

    def after_round(self, dealt: Dealt) -> None:
        pass

    def after_timeout(self, player: PlayerId) -> None:
        pass

    def after_leaving(self, player: PlayerId) -> None:
        pass

    def after_step(self) -> None:
        pass

    def on_close(self) -> None:
        pass

    def on_idle(self) -> None:
        pass
