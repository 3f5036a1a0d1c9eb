"""The working copy of a table while one command is carried out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from bot.game.banks.home_state import HomeView
from bot.game.banks.house import House
from bot.game.chips import Account, AccountKind, Chips, PlayerId, Reason, Transfer, escrow, wallet
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.rules import Rules
from bot.game.table.notices import News, Notice
from bot.game.table.state import Dealt, Player, Table

MOST_NOTICES = 3


@dataclass(frozen=True)
class Inputs:
    """All that a step knows of the world outside the table."""

    funds: Mapping[PlayerId, Chips]  # Wallets in the table's ledger.
    now: float
    entropy: bytes


class Draft:
    def __init__(self, table: Table, inputs: Inputs) -> None:
        self.table = replace(table, version=table.version + 1)
        self.version = self.table.version
        self.funds = dict(inputs.funds)
        self.now = inputs.now
        self.entropy = inputs.entropy
        self.transfers: list[Transfer] = []
        self.ended: list[Dealt] = []

    def change(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def change_player(self, player_id: PlayerId, **changes: Any) -> None:
        players = [replace(p, **changes) if p.id == player_id else p for p in self.table.players]
        self.change(players=tuple(players))

    def seated(self, player_id: PlayerId) -> Player:
        if not (player := self.table.player(player_id)):
            raise Refusal(Why.NOT_SEATED)
        return player

    def unseat(self, *player_ids: PlayerId) -> None:
        self.change(players=tuple(p for p in self.table.players if p.id not in player_ids))

    def balance(self, player_id: PlayerId) -> Chips:
        return self.funds.get(player_id, 0)

    def pay(
        self, source: Account, target: Account, amount: Chips, reason: Reason, round: int = 0
    ) -> None:
        if not amount:
            return
        game = self.table.bank.ledger()
        self.transfers.append(Transfer(source, target, amount, reason, game, round))
        for account, change in ((source, -amount), (target, amount)):
            if account.kind is AccountKind.WALLET:
                self.funds[account.owner] = self.balance(account.owner) + change

    def move_escrow(self, player_id: PlayerId, change: Chips, why: tuple[Reason, Reason]) -> None:
        """Put more of a player's chips in escrow, or give some back if `change` is negative."""
        if change > 0:
            self.pay(wallet(player_id), escrow(player_id), change, why[0])
        else:
            self.pay(escrow(player_id), wallet(player_id), -change, why[1])

    def set_bet(self, player_id: PlayerId, bet: Chips) -> None:
        self.move_escrow(
            player_id, bet - self.seated(player_id).bet, (Reason.BET, Reason.BET_RETURNED)
        )
        self.change_player(player_id, bet=bet, ready=False, bet_since=self.version)
        self.table.bank.after_bets_change(self)

    def call_off_bets(self, player_id: PlayerId | None = None) -> None:
        """Return one player's undealt bet, or everyone's."""
        bettors = [player for player in self.table.bettors if player_id in (None, player.id)]
        for player in bettors:
            self.set_bet(player.id, 0)
        if bettors:
            self.announce(News.BETS_RETURNED, *(player.person for player in bettors))
        if not self.table.bettors:
            self.change(window=None)

    def seat_regular(self, person: Person) -> None:
        """Give someone a seat without a bet. The next deal waits for them."""
        if not self.table.player(person.id):
            player = Player(person, played=True, bet_since=self.version)
            self.change(players=(*self.table.players, player))

    def start_game(self, bank: House) -> None:
        """Clear the table for other chips. Nothing may be staked."""
        self.change(bank=bank, players=(), window=None, last_bets={}, notices=(), standings=None)
        self.change(terms_since=self.version, closed=False)
        self.funds = {}

    def end_game(self, standings: HomeView) -> None:
        closed = self.table.closed
        self.start_game(House())
        self.change(standings=standings, closed=closed)

    def announce(self, news: News, *people: Person, rules_before: Rules | None = None) -> None:
        others = [notice for notice in self.table.notices if notice.news is not news]
        notices = [*others, Notice(news, self.table.rounds_dealt, people, rules_before)]
        self.change(notices=tuple(notices[-MOST_NOTICES:]))
