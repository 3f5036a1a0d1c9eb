"""The house bank, which covers any bet. Its methods are the hooks that other banks override."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from bot.game.chips import CHIP, HOUSE, Account, Chips, PlayerId
from bot.game.rules import Rules

if TYPE_CHECKING:
    from bot.game.banks.home_state import HomeView
    from bot.game.people import Person
    from bot.game.table.draft import Draft
    from bot.game.table.state import Dealt, Player, Table


class House(Struct, frozen=True, tag="house"):
    def ledger(self) -> int:
        """Whose chips are in play: 0 for the server's, else the number of a game with its own."""
        return 0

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

    def holds(self, player: PlayerId) -> bool:
        """Whether the player is part of the game even without a seat."""
        return False

    def idle_seconds(self) -> int | None:
        """How long the table may stand idle before `on_idle`; None is for ever."""
        return None

    def takes_bets(self, table: Table) -> bool:
        return True

    def largest_bet(self, table: Table, funds: Mapping[PlayerId, Chips]) -> Chips:
        return table.rules.max_bet * CHIP

    def in_seat_order(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        return players

    def view(self, table: Table, funds: Mapping[PlayerId, Chips]) -> HomeView | None:
        return None

    def before_bet(self, draft: Draft, person: Person) -> None:
        """Refuse a person who may not bet."""

    def after_bets_change(self, draft: Draft) -> None:
        pass

    def after_round(self, draft: Draft, dealt: Dealt) -> None:
        pass

    def after_leaving(self, draft: Draft, player: PlayerId) -> None:
        pass

    def after_step(self, draft: Draft) -> None:
        pass

    def on_close(self, draft: Draft) -> None:
        pass

    def on_idle(self, draft: Draft) -> None:
        pass
