"""The working copy of a table while one command is carried out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypedDict, Unpack

from msgspec.structs import replace

from bot.game.chips import (
    SERVER_POOL,
    Account,
    AccountKind,
    Chips,
    PlayerId,
    PoolId,
    Reason,
    Transfer,
    escrow,
    wallet,
)
from bot.game.fairness import Chain
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.rules import Look, Rules
from bot.game.side_bets import Bets, SideWager
from bot.game.table.modes.home import HomeGame, HomeView
from bot.game.table.modes.house import House
from bot.game.table.notices import News, Notice
from bot.game.table.parts import Absences, Clock, Dealt, Player, Result, SessionTotals, Waiter
from bot.game.table.state import Bank, Table

MOST_NOTICES = 3


@dataclass(frozen=True)
class Inputs:
    """All that a step knows of the world outside the table."""

    funds: Mapping[PlayerId, Chips]  # Wallets in the table's pool.
    now: float
    entropy: bytes


class TableChanges(TypedDict, total=False):
    """The fields of `Table` that `Draft.change` may set."""

    configured: Rules
    chain: Chain
    rounds_dealt: int
    bank: Bank
    pool: PoolId
    series: int
    standings: HomeView | None
    players: tuple[Player, ...]
    line: tuple[Waiter, ...]
    absences: dict[PlayerId, Absences]
    window: Clock | None
    dealt: Dealt | None
    recap: tuple[Result, ...]
    notices: tuple[Notice, ...]
    last_bets: dict[PlayerId, Bets]
    seeds: dict[PlayerId, str]
    lapsed_seeds: tuple[PlayerId, ...]
    active_at: float
    active_since: int
    terms_since: int
    asked_since: int
    closed: bool
    cleared: bool
    own_look: Look | None
    tell_mistakes: bool
    lobby_at: float
    own_game: str | None
    public_round: int
    hands: int


class PlayerChanges(TypedDict, total=False):
    """The fields of `Player` that `Draft.change_player` may set."""

    person: Person
    bet: Chips
    side_bets: tuple[SideWager, ...]
    ready: bool
    leaving: bool
    away: bool
    bet_since: int
    turn_since: int
    hinted_at: int
    played: bool
    session: SessionTotals
    called: bool
    hands: int


class Draft:
    """A table's next version in the making, with the step's transfers and finished rounds."""

    def __init__(self, table: Table, inputs: Inputs) -> None:
        self.table = replace(table, version=table.version + 1)
        self.version = self.table.version
        self.funds = dict(inputs.funds)
        self.now = inputs.now
        self.entropy = inputs.entropy
        self.transfers: list[Transfer] = []
        self.ended: list[Dealt] = []

    def change(self, **changes: Unpack[TableChanges]) -> None:
        self.table = replace(self.table, **changes)

    def change_player(self, player_id: PlayerId, **changes: Unpack[PlayerChanges]) -> None:
        players = [replace(p, **changes) if p.id == player_id else p for p in self.table.players]
        self.change(players=tuple(players))

    def start_session(self, player_id: PlayerId) -> None:
        """Start a new session for a player.

        While anyone is in the queue, their rounds so far still count toward giving up the seat.
        """
        rounds = self.seated(player_id).session.rounds if self.table.line else 0
        self.change_player(player_id, session=SessionTotals(rounds))

    def seated(self, player_id: PlayerId) -> Player:
        """The seated player with this id. Anyone without a seat is refused."""
        if not (player := self.table.player(player_id)):
            raise Refusal(Why.NOT_SEATED)
        return player

    def unseat(self, *player_ids: PlayerId) -> None:
        self.change(players=tuple(p for p in self.table.players if p.id not in player_ids))

    def leave_line(self, player_id: PlayerId) -> None:
        if line := self.table.line:
            self.change(line=tuple(each for each in line if each.person.id != player_id))

    def balance(self, player_id: PlayerId) -> Chips:
        return self.funds.get(player_id, 0)

    def pay(
        self, source: Account, target: Account, amount: Chips, reason: Reason, round: int = 0
    ) -> None:
        """Record a transfer, unless it is for nothing, and keep `funds` up to date."""
        if not amount:
            return
        self.transfers.append(Transfer(source, target, amount, reason, self.table.pool, round))
        for account, change in ((source, -amount), (target, amount)):
            if account.kind is AccountKind.WALLET:
                self.funds[account.owner] = self.balance(account.owner) + change

    def move_escrow(self, player_id: PlayerId, change: Chips, up: Reason, down: Reason) -> None:
        """Set a player's chips aside for the next deal, or with a negative `change` return some."""
        round = self.table.rounds_dealt + 1
        if change > 0:
            self.pay(wallet(player_id), escrow(player_id), change, up, round)
        else:
            self.pay(escrow(player_id), wallet(player_id), -change, down)

    def set_bets(self, player_id: PlayerId, bets: Bets) -> None:
        """Replace a player's bets for the next deal, and move the difference to or from escrow."""
        more = bets.total - self.seated(player_id).bets.total
        self.move_escrow(player_id, more, Reason.BET, Reason.BET_RETURNED)
        self.change_player(
            player_id,
            bet=bets.main,
            side_bets=bets.side,
            hands=bets.hands,
            ready=False,
            called=False,
            bet_since=self.version,
        )

    def refund_bets(self, player_id: PlayerId | None = None) -> None:
        """Refund one player's undealt bet, or everyone's."""
        bettors = [player for player in self.table.bettors if player_id in (None, player.id)]
        for player in bettors:
            self.set_bets(player.id, Bets(0))
        if bettors:
            self.announce(News.BETS_RETURNED, *(player.person for player in bettors))
        if not self.table.bettors:
            self.change(window=None)

    def seat_regular(self, person: Person) -> None:
        """Give someone a seat without a bet. The next deal waits for them."""
        if not self.table.player(person.id):
            player = Player(person, played=True, bet_since=self.version)
            self.change(players=(*self.table.players, player))

    def start_game(self, bank: House | HomeGame, pool: PoolId, series: int) -> None:
        """Clear the table for a game with another pool of chips. No chips may be in escrow."""
        self.change(bank=bank, players=(), window=None, last_bets={}, notices=(), standings=None)
        self.change(pool=pool, series=series, terms_since=self.version, closed=False, line=())
        self.change(cleared=False)
        self.funds = {}

    def end_game(self, standings: HomeView) -> None:
        """Hand the table back to the house, and show the home game's final standings."""
        closed = self.table.closed
        self.start_game(House(), SERVER_POOL, series=0)
        self.change(standings=standings, closed=closed)

    def announce(self, news: News, *people: Person, rules_before: Rules | None = None) -> None:
        """Add a notice, in place of any earlier notice of the same kind."""
        others = [notice for notice in self.table.notices if notice.news is not news]
        notices = [*others, Notice(news, self.table.rounds_dealt, people, rules_before)]
        self.change(notices=tuple(notices[-MOST_NOTICES:]))
