"""The house bank, which covers any bet. Its methods are the questions that every bank answers."""

from collections.abc import Mapping

from msgspec import Struct

from bot.game.chips import CHIP, HOUSE, Account, Chips, PlayerId
from bot.game.people import Person
from bot.game.rules import Rules

Stacks = Mapping[PlayerId, Chips]  # Each person's chips in the table's pool, staked or not.


class House(Struct, frozen=True, tag="house"):
    def rules(self, configured: Rules) -> Rules:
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
        """Those whose balances the bank needs, beyond the seated."""
        return ()

    def named(self) -> tuple[Person, ...]:
        """Everyone whose name it stores."""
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

    def is_finished(self) -> bool:
        """Whether it has dealt all that it ever will."""
        return False

    def takes_bets(self, *, live: bool) -> bool:
        return True

    def largest_bet(self, rules: Rules, stacks: Stacks) -> Chips:
        return rules.max_bet * CHIP
