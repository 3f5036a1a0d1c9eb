"""The double-entry ledger. Posting a transfer is the only thing that moves chips."""

from collections.abc import Collection, Iterable
from sqlite3 import Connection

from bot.game.chips import Account, AccountKind, Chips, PlayerId, Transfer, wallet
from bot.game.records.archive import RoundId

SERVER_LEDGER = ""

_KEY, _VALUES = "(server_id, ledger, kind, owner, table_id)", "(?, ?, ?, ?, ?)"
_OPEN = f"INSERT INTO accounts {_KEY} VALUES {_VALUES} ON CONFLICT DO NOTHING"
# It adds no row unless both accounts are open.
_POST = f"""
    INSERT INTO transfers (at, amount, reason, round, act_id, source, target)
    SELECT ?, ?, ?, ?, ?, source.id, target.id
    FROM (SELECT id FROM accounts WHERE {_KEY} = {_VALUES}) AS source,
         (SELECT id FROM accounts WHERE {_KEY} = {_VALUES}) AS target
"""


def ledger_name(table_id: int, game: int) -> str:
    return f"home {table_id}-{game}" if game else SERVER_LEDGER


def post(
    db: Connection,
    server_id: int,
    transfers: Iterable[Transfer],
    now: float,
    table_id: int = 0,
    act_id: int | None = None,
) -> None:
    for transfer in transfers:
        ledger = ledger_name(table_id, transfer.game)
        keys = [
            _key(server_id, ledger, end, table_id) for end in (transfer.source, transfer.target)
        ]
        round = str(RoundId(table_id, transfer.round)) if transfer.round else None
        values = (
            int(now),
            transfer.amount,
            transfer.reason.value,
            round,
            act_id,
            *keys[0],
            *keys[1],
        )
        if not db.execute(_POST, values).rowcount:
            db.executemany(_OPEN, keys)
            db.execute(_POST, values)


def open_wallet(db: Connection, server_id: int, player: PlayerId) -> None:
    db.execute(_OPEN, _key(server_id, SERVER_LEDGER, wallet(player)))


def refund_table(db: Connection, server_id: int, table_id: int, now: float) -> None:
    db.execute(
        "INSERT INTO transfers (at, source, target, amount, reason)"
        " SELECT ?, e.id, w.id, e.balance, 'refund' FROM accounts e JOIN accounts w"
        " ON (w.server_id, w.ledger, w.kind, w.owner) = (e.server_id, e.ledger, 'wallet', e.owner)"
        " WHERE e.server_id = ? AND e.kind = 'escrow' AND e.table_id = ? AND e.balance",
        (int(now), server_id, table_id),
    )


def wallets(
    db: Connection, server_id: int, players: Collection[PlayerId], ledger: str = SERVER_LEDGER
) -> dict[PlayerId, Chips]:
    rows = db.execute(
        "SELECT owner, balance FROM accounts WHERE server_id = ? AND ledger = ?"
        f" AND kind = 'wallet' AND owner IN ({','.join('?' * len(players))})",
        (server_id, ledger, *players),
    )
    return dict(rows)


def staked(db: Connection, server_id: int, player: PlayerId) -> Chips:
    """The player's server chips in escrow, at all tables."""
    chips: Chips = db.execute(
        "SELECT coalesce(sum(balance), 0) FROM accounts"
        " WHERE server_id = ? AND ledger = '' AND kind = 'escrow' AND owner = ?",
        (server_id, player),
    ).fetchone()[0]
    return chips


def _key(server_id: int, ledger: str, account: Account, table_id: int = 0) -> tuple[int | str, ...]:
    table_id = table_id if account.kind is AccountKind.ESCROW else 0
    return server_id, ledger, account.kind.value, account.owner, table_id
