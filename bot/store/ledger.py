"""The double-entry ledger. Posting a transfer is the only thing that moves chips."""

from collections.abc import Collection, Iterable
from sqlite3 import Connection

from bot.game.chips import (
    SERVER_POOL,
    Account,
    AccountKind,
    Chips,
    PlayerId,
    PoolId,
    Transfer,
    wallet,
)
from bot.game.records.archive import RoundId

_KEY = "(server_id, pool_id, kind, owner, table_id)"
# A partial index names a pool and a kind. Without the plus signs, SQLite would compile a statement
# again for each use, in case that index applied.
_VALUES = "(?, +?, +?, ?, ?)"
_OPEN = f"INSERT INTO accounts {_KEY} VALUES {_VALUES} ON CONFLICT DO NOTHING"
# It adds no row unless both accounts are open.
_POST = f"""
    INSERT INTO transfers (at, amount, reason, round, act_id, source, target)
    SELECT ?, ?, ?, ?, ?, source.id, target.id
    FROM (SELECT id FROM accounts WHERE {_KEY} = {_VALUES}) AS source,
         (SELECT id FROM accounts WHERE {_KEY} = {_VALUES}) AS target
"""


def post(
    db: Connection,
    server_id: int,
    transfers: Iterable[Transfer],
    now: float,
    table_id: int = 0,
    action_id: int | None = None,
) -> None:
    """Record transfers. For one to or from a pot, `table_id` says which pot."""
    for transfer in transfers:
        keys = [
            _key(server_id, transfer.pool, end, table_id)
            for end in (transfer.source, transfer.target)
        ]
        round = str(RoundId(table_id, transfer.round)) if transfer.round else None
        entry = int(now), transfer.amount, transfer.reason.value, round, action_id
        values = (*entry, *keys[0], *keys[1])
        if not db.execute(_POST, values).rowcount:
            db.executemany(_OPEN, keys)
            db.execute(_POST, values)


def open_wallet(db: Connection, server_id: int, player: PlayerId) -> None:
    db.execute(_OPEN, _key(server_id, SERVER_POOL, wallet(player)))


def refund_table(db: Connection, server_id: int, table_id: int, now: float) -> None:
    """Return all the chips in a table's escrow to their owners' wallets."""
    db.execute(
        "INSERT INTO transfers (at, source, target, amount, reason)"
        " SELECT ?, e.id, w.id, e.balance, 'refund' FROM accounts e JOIN accounts w"
        " ON (w.server_id, w.pool_id, w.kind, w.owner)"
        " = (e.server_id, e.pool_id, 'wallet', e.owner)"
        " WHERE e.server_id = ? AND e.kind = 'escrow' AND e.table_id = ? AND e.balance",
        (int(now), server_id, table_id),
    )


def wallets(
    db: Connection, server_id: int, players: Collection[PlayerId], pool: PoolId = SERVER_POOL
) -> dict[PlayerId, Chips]:
    """The wallet balance of each of these players who has a wallet in the pool."""
    rows = db.execute(
        "SELECT owner, balance FROM accounts WHERE server_id = ? AND pool_id = +?"
        f" AND kind = 'wallet' AND owner IN ({','.join('?' * len(players))})",
        (server_id, pool, *players),
    )
    return dict(rows)


def staked(db: Connection, server_id: int, player: PlayerId) -> Chips:
    """The player's server chips in escrow, at all tables."""
    chips: Chips = db.execute(
        "SELECT coalesce(sum(balance), 0) FROM accounts"
        " WHERE server_id = ? AND pool_id = 0 AND kind = 'escrow' AND owner = ?",
        (server_id, player),
    ).fetchone()[0]
    return chips


def _key(
    server_id: int, pool: PoolId, account: Account, table_id: int = 0
) -> tuple[int | str, ...]:
    table_id = table_id if account.kind in (AccountKind.ESCROW, AccountKind.POT) else 0
    return server_id, pool, account.kind.value, account.owner, table_id
