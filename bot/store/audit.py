"""Checks the ledger against itself and against the tables."""

from collections import Counter
from collections.abc import Iterator
from sqlite3 import Connection

from bot.game.chips import PlayerId, PoolId, TableId, as_decimal
from bot.store import tables
from bot.store.integrity import is_damaged

# A server that is being purged is skipped, because its ledger is deleted in many steps.
_KEPT = "server_id NOT IN (SELECT server_id FROM purging)"


def problems(db: Connection) -> Iterator[str]:
    """Yield a line for each thing that is wrong. Call it inside one read transaction."""
    if is_damaged(db):
        yield "The file is damaged. Restore a backup."
        return
    yield from _unbalanced_ledgers(db)
    yield from _stray_transfers(db)
    yield from _balances_off_the_journal(db)
    yield from _escrow_off_the_stakes(db)
    yield from _pots_off_their_entrants(db)


def count_transfers(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM transfers").fetchone()[0])


def _unbalanced_ledgers(db: Connection) -> Iterator[str]:
    for server_id, pool, total in db.execute(
        "SELECT server_id, pool_id, sum(balance) AS total FROM accounts"
        f" WHERE {_KEPT} GROUP BY 1, 2 HAVING total"
    ):
        name = f"ledger for pool {pool}" if pool else "main ledger"
        yield f"Server {server_id}: its {name} sums to {as_decimal(total)}, not 0."


def _stray_transfers(db: Connection) -> Iterator[str]:
    for (transfer_id,) in db.execute(
        "SELECT t.id FROM transfers t"
        " LEFT JOIN accounts s ON s.id = t.source LEFT JOIN accounts d ON d.id = t.target"
        " WHERE NOT coalesce((s.server_id, s.pool_id) = (d.server_id, d.pool_id), FALSE)"
    ):
        yield f"Transfer {transfer_id} is not between two accounts of one ledger."


def _balances_off_the_journal(db: Connection) -> Iterator[str]:
    for server_id, kind, owner, balance, journal in db.execute(
        "SELECT server_id, kind, owner, balance,"
        " (SELECT coalesce(sum(amount), 0) FROM transfers WHERE target = a.id)"
        " - (SELECT coalesce(sum(amount), 0) FROM transfers WHERE source = a.id) AS journal"
        f" FROM accounts a WHERE {_KEPT} AND balance <> journal"
    ):
        whose = f"the {kind} of user {owner}" if owner else f"the {kind}"
        yield (
            f"Server {server_id}: {whose} holds {as_decimal(balance)},"
            f" but its transfers add up to {as_decimal(journal)}."
        )


def _escrow_off_the_stakes(db: Connection) -> Iterator[str]:
    staked: Counter[tuple[TableId, PoolId, PlayerId]] = Counter()
    for table_id, snapshot in db.execute("SELECT id, snapshot FROM tables"):
        try:
            table = tables.decode(table_id, snapshot)
            stakes = table.staked() if table.bank.is_recorded() else Counter()
        except (tables.UnreadableSnapshot, ValueError):  # The latter if its parts disagree.
            yield f"Table {table_id}: its saved state cannot be read."
            continue
        staked.update({(table_id, table.pool, owner): chips for owner, chips in stakes.items()})
    rows = db.execute(
        "SELECT table_id, pool_id, owner, balance FROM accounts WHERE kind = 'escrow' AND balance"
    )
    held = Counter({(table_id, pool, owner): chips for table_id, pool, owner, chips in rows})
    for key in sorted(staked.keys() | held.keys()):
        if staked[key] != held[key]:
            table_id, _, owner = key
            yield (
                f"Table {table_id}: user {owner} has staked {as_decimal(staked[key])},"
                f" but escrow holds {as_decimal(held[key])}."
            )


def _pots_off_their_entrants(db: Connection) -> Iterator[str]:
    for tournament, due, held in db.execute(
        "SELECT id, (SELECT coalesce(sum(fee + owed), 0) FROM entrants WHERE tournament_id = t.id)"
        " AS due, coalesce((SELECT balance FROM accounts WHERE (server_id, pool_id, kind, owner,"
        " table_id) = (t.server_id, 0, 'pot', 0, t.id)), 0) AS held"
        f" FROM tournaments t WHERE {_KEPT} AND due <> held"
    ):
        yield (
            f"Tournament {tournament}: its fees and unpaid prizes come to {as_decimal(due)},"
            f" but its pot holds {as_decimal(held)}."
        )
