"""Read-only jobs that fetch pages of the leaderboard, the ledger and the audit log."""

from typing import NamedTuple

from bot.engine.refusals import Feature, SwitchedOff
from bot.engine.transaction import Transaction
from bot.game.chips import Chips, PlayerId
from bot.game.refusals import Refusal
from bot.store import audit_log, ledger_reports, podiums, scores, servers
from bot.store.audit_log import AdminAction
from bot.store.ledger_reports import LedgerEntry
from bot.store.podiums import PodiumKind
from bot.store.scores import Order, Ranked

PAGE = 10
GIFTS_LISTED, GIFTS_LISTED_SECONDS = 5, 30 * 86_400


class LedgerLine(NamedTuple):
    """A ledger entry, with the member's balance after it."""

    entry: LedgerEntry
    balance: Chips

    @property
    def id(self) -> int:
        return self.entry.id


class Board(NamedTuple):
    """One page of a leaderboard, with the asking player's own place."""

    order: Order
    weekly: bool
    page: int
    rows: list[Ranked]
    more: bool
    own: Ranked | None
    has_seasons: bool
    last_season: int | None  # The latest season whose places were kept.


def leaderboard(
    tx: Transaction, server_id: int, player: PlayerId, order: Order, weekly: bool, page: int
) -> Board:
    if not servers.economy(tx.db, server_id).leaderboard:
        raise Refusal(SwitchedOff(Feature.LEADERBOARD))
    week = scores.week_of(tx.now) if weekly else scores.SEASON
    rows = scores.page(tx.db, server_id, order, week, page * PAGE, PAGE + 1)
    own = scores.place_of(tx.db, server_id, order, week, player)
    last = max(podiums.numbers(tx.db, server_id, PodiumKind.SEASON), default=None)
    seasons = bool(servers.season(tx.db, server_id))
    return Board(order, weekly, page, rows[:PAGE], len(rows) > PAGE, own, seasons, last)


def ledger_page(tx: Transaction, server_id: int, player: PlayerId, before: int) -> list[LedgerLine]:
    """A page of a member's ledger entries, with one extra row if another page follows."""
    balance, page = ledger_reports.balance_before(tx.db, server_id, player, before), []
    for entry in ledger_reports.entries(tx.db, server_id, player, before, PAGE + 1):
        page.append(LedgerLine(entry, balance))
        balance -= entry.change_for(player)
    return page


def latest_gifts(tx: Transaction, server_id: int, player: PlayerId) -> list[LedgerEntry]:
    """The last few gifts that the player received, leaving out old ones."""
    latest = ledger_reports.gifts_to(tx.db, server_id, player, GIFTS_LISTED)
    return [gift for gift in latest if gift.at > tx.now - GIFTS_LISTED_SECONDS]


def actions_page(tx: Transaction, server_id: int, before: int) -> list[AdminAction]:
    """A page of the audit log, with one extra row if another page follows."""
    return audit_log.page(tx.db, server_id, before, PAGE + 1)
