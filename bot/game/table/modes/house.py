"""The usual table, at which the house covers any bet. Every other mode builds on it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from bot.game.chips import CHIP, HOUSE, Account, Chips, PlayerId
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.rules import Rules
from bot.game.table.parts import Dealt

if TYPE_CHECKING:
    from bot.game.table.draft import Draft

Stacks = Mapping[PlayerId, Chips]  # Each person's chips in the table's pool, staked or not.


class House(Struct, frozen=True, tag="house"):
    """The bank of a usual table. Its methods are the questions that every bank answers."""

    def rules(self, configured: Rules) -> Rules:
        """The rules that this mode deals, given those configured for the table."""
        return configured

    def dealer(self) -> Person | None:
        """The player who deals, if one does."""
        return None

    def purse(self) -> Account:
        """The account that pays wins and collects losses."""
        return HOUSE

    def set_aside(self) -> dict[PlayerId, Chips]:
        """What the bank itself holds in escrow."""
        return {}

    def people(self) -> tuple[Person, ...]:
        """The people whose balances the bank needs, besides the seated players."""
        return ()

    def named(self) -> tuple[Person, ...]:
        """Everyone whose name the bank stores."""
        return ()

    def holds(self, player: PlayerId) -> bool:
        """Whether the player is part of the game even without a seat."""
        return False

    def idle_seconds(self) -> int | None:
        """How long the table may stand idle before its banker acts; None is for ever."""
        return None

    def turn_seconds(self, rules: Rules) -> int:
        return rules.turn_seconds

    def awaits_newcomers(self) -> bool:
        """Whether a new table holds its first deal for anyone who may be on their way."""
        return True

    def has_open_seats(self) -> bool:
        """Whether players come and go. If not, the banker seats them and times their bets."""
        return True

    def has_entrants(self) -> bool:
        """Whether its players were let in when they entered, and not at the table."""
        return False

    def unrecorded_stack(self) -> Chips | None:
        """The player's chips, if the bank keeps them itself and the ledger does not."""
        return None

    def is_recorded(self) -> bool:
        """Whether play here reaches the ledger, the history and the features' hooks."""
        return self.unrecorded_stack() is None

    def is_finished(self) -> bool:
        """Whether the table has dealt its last round."""
        return False

    def takes_bets(self, *, live: bool) -> bool:
        """Whether a bet may be placed now. `live` says whether a round is being played."""
        return True

    def maximum_bet(self, rules: Rules, stacks: Stacks) -> Chips:
        return rules.max_bet * CHIP


class Banker:
    """Runs a mode during one step. Other modes override these hooks, which mostly do nothing."""

    def __init__(self, draft: "Draft") -> None:
        self.draft = draft

    def seat_for_the_next_round(self, person: Person) -> bool:
        """Give a would-be bettor a seat in the next round instead, and return whether it did."""
        return False

    def before_bet(self, person: Person) -> None:
        """Refuse a person who may not bet."""

    def after_bet(self, person: Person) -> None:
        pass

    def call_finalists(self, people: tuple[Person, ...]) -> None:
        """Seat the finalists. Only a final accepts this."""
        raise Refusal(Why.NOT_A_FINALIST)

    def on_arrival(self, person: Person) -> None:
        """Note that a finalist is here. Only a final accepts this."""
        raise Refusal(Why.NOT_A_FINALIST)

    def on_bets_timed_out(self) -> bool:
        """Handle the end of the betting clock, and return whether to deal."""
        return True

    def return_bets(self, player: PlayerId | None) -> None:
        """Refund one player's undealt bet, or with None everyone's."""
        self.draft.refund_bets(player)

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
