-- Amounts are hundredths of a chip. Times are seconds since 1970, in UTC.

PRAGMA application_id = 0x424A3231;  -- "BJ21"

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value BLOB NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY
) STRICT;

CREATE TABLE members (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL UNIQUE,
    parent_id INTEGER,  -- A thread's channel.
    version INTEGER NOT NULL,
    awake INTEGER NOT NULL,  -- A clock is running, or the message may be behind.
    placement BLOB,  -- Which messages in the channel are this table's.
    format INTEGER NOT NULL,
    snapshot BLOB NOT NULL
) STRICT;
CREATE INDEX tables_by_server ON tables (server_id);

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    ledger TEXT NOT NULL,  -- '' for the server's own, else a home game's.
    kind TEXT NOT NULL CHECK (kind IN ('wallet', 'escrow', 'house', 'mint')),
    owner INTEGER NOT NULL,  -- 0 for the house and the mint.
    table_id INTEGER NOT NULL,  -- 0 except for escrow.
    balance INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT no_overdraft CHECK (balance >= 0 OR kind IN ('house', 'mint')),
    UNIQUE (server_id, ledger, kind, owner, table_id)
) STRICT;

CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    source INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    amount INTEGER NOT NULL CHECK (amount > 0),
    reason TEXT NOT NULL,
    round TEXT,
    CHECK (source <> target)
) STRICT;
CREATE INDEX transfers_by_source ON transfers (source);
CREATE INDEX transfers_by_target ON transfers (target);

CREATE TRIGGER transfers_move_chips AFTER INSERT ON transfers BEGIN
    UPDATE accounts SET balance = balance - NEW.amount WHERE id = NEW.source;
    UPDATE accounts SET balance = balance + NEW.amount WHERE id = NEW.target;
END;

CREATE TRIGGER transfers_are_not_edited BEFORE UPDATE ON transfers BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

-- Transfers go only with their whole server.
CREATE TRIGGER transfers_are_not_deleted BEFORE DELETE ON transfers
WHEN EXISTS (
    SELECT 1 FROM accounts JOIN servers ON servers.id = accounts.server_id
    WHERE accounts.id IN (OLD.source, OLD.target)
) BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    table_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    game INTEGER NOT NULL,  -- A home game's number at its table, or 0.
    archive BLOB NOT NULL,  -- Rules, cards, moves and proof. It names nobody.
    UNIQUE (table_id, number)
) STRICT;
CREATE INDEX rounds_by_server ON rounds (server_id);

CREATE TABLE results (
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    net INTEGER NOT NULL,
    PRIMARY KEY (round_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_member ON results (server_id, user_id, round_id);
