"""The double-entry ledger. Posting a transfer is the only thing that moves chips."""

from collections.abc import Collection, Iterable
from sqlite3 import Connection

from bot.game.archive import RoundId
from bot.game.chips import MINT, Account, AccountKind, Chips, PlayerId, Transfer, wallet

SERVER_LEDGER = ""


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
        db.execute(
            "INSERT INTO transfers (at, source, target, amount, reason, round, act_id)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                int(now),
                _account_id(db, server_id, ledger, transfer.source, table_id),
                _account_id(db, server_id, ledger, transfer.target, table_id),
                transfer.amount,
                str(transfer.reason),
                str(RoundId(table_id, transfer.round)) if transfer.round else None,
                act_id,
            ),
        )


def open_wallet(db: Connection, server_id: int, player: PlayerId) -> None:
    _account_id(db, server_id, SERVER_LEDGER, wallet(player), 0)


def level_wallets(
    db: Connection,
    server_id: int,
    player: PlayerId | None,
    level: Chips,
    now: float,
    act_id: int | None,
) -> None:
    """Bring one wallet to `level`, or with None all, except those whose owners must wait."""
    db.execute(
        "INSERT INTO transfers (at, source, target, amount, reason, act_id)"
        " SELECT :now, iif(balance > :level, id, :mint), iif(balance > :level, :mint, id),"
        " abs(balance - :level), 'reset', :act FROM accounts"
        " WHERE (server_id, ledger, kind) = (:server, '', 'wallet') AND balance <> :level"
        " AND owner > 0 AND owner = coalesce(:player, owner)"
        " AND owner NOT IN (SELECT user_id FROM pending WHERE server_id = :server)",
        {
            "now": int(now),
            "level": level,
            "mint": _account_id(db, server_id, SERVER_LEDGER, MINT, 0),
            "act": act_id,
            "server": server_id,
            "player": player,
        },
    )


def refund_table(db: Connection, server_id: int, table_id: int, now: float) -> None:
    db.execute(
        "INSERT INTO transfers (at, source, target, amount, reason)"
        " SELECT ?, e.id, w.id, e.balance, 'refund' FROM accounts e JOIN accounts w"
        " ON (w.server_id, w.ledger, w.kind, w.owner) = (e.server_id, e.ledger, 'wallet', e.owner)"
        " WHERE e.server_id = ? AND e.kind = 'escrow' AND e.table_id = ? AND e.balance",
        (int(now), server_id, table_id),
    )


def stakers(db: Connection, server_id: int) -> set[PlayerId]:
    """Everyone with server chips in escrow."""
    rows = db.execute(
        "SELECT owner FROM accounts"
        " WHERE server_id = ? AND kind = 'escrow' AND balance AND ledger = ''",
        (server_id,),
    )
    return {owner for (owner,) in rows}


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


def _account_id(
    db: Connection, server_id: int, ledger: str, account: Account, table_id: int
) -> int:
    table_id = table_id if account.kind is AccountKind.ESCROW else 0
    key = (server_id, ledger, account.kind.value, account.owner, table_id)
    row = (
        db.execute(
            "SELECT id FROM accounts"
            " WHERE (server_id, ledger, kind, owner, table_id) = (?, ?, ?, ?, ?)",
            key,
        ).fetchone()
        or db.execute(
            "INSERT INTO accounts (server_id, ledger, kind, owner, table_id)"
            " VALUES (?, ?, ?, ?, ?) RETURNING id",
            key,
        ).fetchone()
    )
    return int(row[0])
