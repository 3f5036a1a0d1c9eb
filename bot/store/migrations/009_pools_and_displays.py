"""A table is kept apart from where it is shown, and points at a pool that owns its ledger."""

from collections.abc import Iterator
from sqlite3 import Connection, Row
from typing import Any

from bot.store.upgrade.data import StoredData

REMOVES = ("tables_by_server",)

_POOLS = """
CREATE TABLE pools (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    id INTEGER NOT NULL,  -- 0 is the server's own.
    kind TEXT NOT NULL,
    open INTEGER NOT NULL,  -- Its chips can still be played.
    PRIMARY KEY (server_id, id)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER a_server_has_a_pool AFTER INSERT ON servers BEGIN
    INSERT INTO pools VALUES (NEW.id, 0, 'server', 1);
END;

CREATE TEMP TABLE old_ledgers (server_id, ledger, pool_id, PRIMARY KEY (server_id, ledger));
INSERT INTO old_ledgers
SELECT server_id, ledger, row_number() OVER (PARTITION BY server_id ORDER BY min(id))
FROM accounts WHERE ledger <> '' GROUP BY server_id, ledger;

INSERT INTO pools SELECT id, 0, 'server', 1 FROM servers;
INSERT INTO pools SELECT server_id, pool_id, 'home_game', 0 FROM old_ledgers;
"""

_ACCOUNTS = """
CREATE TABLE new_accounts (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    pool_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('wallet', 'escrow', 'house', 'mint')),
    owner INTEGER NOT NULL,  -- 0 for the house and the mint.
    table_id INTEGER NOT NULL,  -- 0 except for escrow.
    balance INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT no_overdraft CHECK (balance >= 0 OR kind IN ('house', 'mint')),
    UNIQUE (server_id, pool_id, kind, owner, table_id),
    FOREIGN KEY (server_id, pool_id) REFERENCES pools ON DELETE CASCADE
) STRICT;
INSERT INTO new_accounts
SELECT id, server_id, coalesce(pool_id, 0), kind, owner, table_id, balance
FROM accounts LEFT JOIN old_ledgers USING (server_id, ledger);

DROP TABLE accounts;
PRAGMA legacy_alter_table = ON;  -- The transfers' triggers name a table that is gone for now.
ALTER TABLE new_accounts RENAME TO accounts;
PRAGMA legacy_alter_table = OFF;

CREATE INDEX accounts_by_owner ON accounts (owner, server_id);
-- The plus sign keeps SQLite from preferring the accounts' own key, and sorting every wallet.
CREATE INDEX wallets_by_balance ON accounts (server_id, pool_id, kind, balance DESC, owner)
WHERE kind = 'wallet' AND pool_id = 0 AND +owner > 0;
"""

_ROUNDS = """
ALTER TABLE rounds RENAME COLUMN game TO series;
ALTER TABLE rounds ADD COLUMN pool_id INTEGER NOT NULL DEFAULT 0;
UPDATE rounds SET pool_id = old.pool_id FROM old_ledgers AS old
WHERE series AND (old.server_id, ledger) = (rounds.server_id, 'home ' || table_id || '-' || series);
"""

_TABLES = """
CREATE TABLE displays (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    server_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id INTEGER,  -- A thread's channel.
    resident INTEGER NOT NULL,  -- It is the channel's own table, which commands there reach.
    placement BLOB  -- Which messages in the channel are this table's.
) STRICT;
INSERT INTO displays SELECT id, server_id, channel_id, parent_id, 1, placement FROM tables;
CREATE UNIQUE INDEX one_resident_a_channel ON displays (channel_id) WHERE resident;
CREATE INDEX displays_by_channel ON displays (server_id, channel_id);
CREATE INDEX displays_by_parent ON displays (server_id, parent_id);

CREATE TABLE new_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    pool_id INTEGER NOT NULL,
    version INTEGER NOT NULL,
    awake INTEGER NOT NULL,  -- A clock is running, or the message may be behind.
    snapshot BLOB NOT NULL,
    FOREIGN KEY (server_id, pool_id) REFERENCES pools ON DELETE CASCADE
) STRICT;
INSERT INTO new_tables SELECT id, server_id, 0, version, awake, snapshot FROM tables;
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
CREATE INDEX tables_by_pool ON tables (server_id, pool_id);
CREATE INDEX tables_awake ON tables (server_id, pool_id) WHERE awake;

-- Everyone whom a table's snapshot names, so that nobody's tables need be searched for.
CREATE TABLE table_people (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seated INTEGER NOT NULL,  -- They have a seat, or are in its home game.
    PRIMARY KEY (user_id, server_id, table_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX people_by_table ON table_people (table_id);
"""


def migrate(data: StoredData) -> None:
    data.run(_POOLS + _ACCOUNTS + _ROUNDS + _TABLES)
    data.rewrite("tables", "snapshot", lambda table, row: _convert(data.db, table, row))
    data.run("DROP TABLE old_ledgers")


def _convert(db: Connection, table: dict[str, Any], row: Row) -> dict[str, Any]:
    _index_people(db, table, row)
    for part, old_name in (("dealt", "game"), ("standings", "number")):
        if table.get(part):
            table[part]["series"] = table[part].pop(old_name)
    if series := table.get("bank", {}).pop("number", None):
        table["series"], table["pool"] = series, _open_pool(db, row, f"home {row['id']}-{series}")
    return table


def _open_pool(db: Connection, row: Row, ledger: str) -> int:
    """A game whose ledger is missing, as it can be after damage, gets an empty pool."""
    (pool,) = db.execute(
        "INSERT INTO pools VALUES (:server, coalesce("
        "  (SELECT pool_id FROM old_ledgers WHERE (server_id, ledger) = (:server, :ledger)),"
        "  (SELECT max(id) + 1 FROM pools WHERE server_id = :server)"
        " ), 'home_game', 1) ON CONFLICT DO UPDATE SET open = 1 RETURNING id",
        {"server": row["server_id"], "ledger": ledger},
    ).fetchall()[0]
    db.execute("UPDATE tables SET pool_id = ? WHERE id = ?", (pool, row["id"]))
    return int(pool)


def _index_people(db: Connection, table: dict[str, Any], row: Row) -> None:
    members = [m for m in table.get("bank", {}).get("members", ()) if not m.get("left")]
    seated = {each["person"][0] for each in (*table.get("players", ()), *members)}
    by_id = (each for key in ("last_bets", "seeds", "lapsed_seeds") for each in table.get(key, ()))
    db.executemany(
        "INSERT INTO table_people VALUES (?, ?, ?, ?)",
        [
            (player, row["server_id"], row["id"], player in seated)
            for player in {*_people_in(table), *by_id} - {0}  # 0 is someone who was erased.
        ],
    )


def _people_in(value: Any) -> Iterator[int]:
    """A person is stored as an id and a name. So is a move, in a round, which names nobody."""
    match value:
        case [int(player), str()]:
            yield player
        case list():
            for item in value:
                yield from _people_in(item)
        case dict():
            for key in value.keys() - {"round"}:
                yield from _people_in(value[key])
