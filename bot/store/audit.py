"""Checks the ledger against itself and against the tables."""

from collections import Counter
from collections.abc import Iterator
from sqlite3 import Connection

from bot.game.chips import as_decimal
from bot.store import tables
from bot.store.integrity import is_damaged
from bot.store.ledger import ledger_name


def problems(db: Connection) -> Iterator[str]:
    """One line for each thing that is wrong. Call it inside one read transaction."""
    if is_damaged(db):
        yield "The file is damaged. Restore a backup."
        return
    yield from _unbalanced_ledgers(db)
    yield from _stray_transfers(db)
    yield from _balances_off_the_journal(db)
    yield from _escrow_off_the_stakes(db)


def count_transfers(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM transfers").fetchone()[0])


def _unbalanced_ledgers(db: Connection) -> Iterator[str]:
    for server_id, ledger, total in db.execute(
        "SELECT server_id, ledger, sum(balance) AS total FROM accounts GROUP BY 1, 2 HAVING total"
    ):
        name = ledger or "main"
        yield f"Server {server_id}: its {name} ledger sums to {as_decimal(total)}, not 0."


def _stray_transfers(db: Connection) -> Iterator[str]:
    for (transfer_id,) in db.execute(
        "SELECT t.id FROM transfers t"
        " LEFT JOIN accounts s ON s.id = t.source LEFT JOIN accounts d ON d.id = t.target"
        " WHERE NOT coalesce((s.server_id, s.ledger) = (d.server_id, d.ledger), FALSE)"
    ):
        yield f"Transfer {transfer_id} is not between two accounts of one ledger."


def _balances_off_the_journal(db: Connection) -> Iterator[str]:
    for server_id, kind, owner, balance, journal in db.execute(
        "SELECT server_id, kind, owner, balance,"
        " (SELECT coalesce(sum(amount), 0) FROM transfers WHERE target = a.id)"
        " - (SELECT coalesce(sum(amount), 0) FROM transfers WHERE source = a.id) AS journal"
        " FROM accounts a WHERE balance <> journal"
    ):
        whose = f"the {kind} of user {owner}" if owner else f"the {kind}"
        yield (
            f"Server {server_id}: {whose} holds {as_decimal(balance)},"
            f" but its transfers add up to {as_decimal(journal)}."
        )


def _escrow_off_the_stakes(db: Connection) -> Iterator[str]:
    staked: Counter[tuple[int, str, int]] = Counter()
    for row in db.execute("SELECT id, format, snapshot FROM tables"):
        try:
            table = tables.decode(*row)
        except tables.UnreadableSnapshot:
            yield f"Table {row[0]}: its saved state cannot be read."
            continue
        ledger = ledger_name(row[0], table.bank.ledger())
        staked.update({(row[0], ledger, owner): chips for owner, chips in table.staked().items()})
    rows = db.execute(
        "SELECT table_id, ledger, owner, balance FROM accounts WHERE kind = 'escrow' AND balance"
    )
    held = Counter({(table_id, ledger, owner): chips for table_id, ledger, owner, chips in rows})
    for key in sorted(staked.keys() | held.keys()):
        if staked[key] != held[key]:
            yield (
                f"Table {key[0]}: user {key[2]} has staked {as_decimal(staked[key])},"
                f" but escrow holds {as_decimal(held[key])}."
            )
