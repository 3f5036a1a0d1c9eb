-- The database of release 0.1.0.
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

-- Settings are JSON objects that hold only what was set.
ALTER TABLE servers ADD COLUMN economy TEXT NOT NULL DEFAULT '{}';
ALTER TABLE servers ADD COLUMN manager_role_id INTEGER;
ALTER TABLE servers ADD COLUMN removed_at INTEGER;  -- When the server was seen to drop the bot.

CREATE TABLE rule_settings (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,  -- 0 for the whole server.
    options TEXT NOT NULL,
    PRIMARY KEY (server_id, channel_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE allowed_channels (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, channel_id)
) STRICT, WITHOUT ROWID;

-- What must outlast a player's erasure is filed under a tag: a keyed hash of their user id.
INSERT INTO meta (key, value) VALUES ('tag key', randomblob(32));

CREATE TABLE marks (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    tag BLOB NOT NULL,
    had_stack INTEGER NOT NULL DEFAULT 0,
    banned INTEGER NOT NULL DEFAULT 0,
    banned_user_id INTEGER,  -- For the list of bans. Erasure clears it.
    daily_at INTEGER NOT NULL DEFAULT 0,
    rescue_at INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, tag)
) STRICT, WITHOUT ROWID;

CREATE TABLE breaks (
    tag BLOB PRIMARY KEY,
    until INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE recent_gifts (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    at INTEGER NOT NULL,
    giver BLOB NOT NULL,
    taker BLOB NOT NULL,
    amount INTEGER NOT NULL
) STRICT;
CREATE INDEX recent_gifts_by_server ON recent_gifts (server_id, at);

CREATE TABLE admin_acts (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    at INTEGER NOT NULL,
    admin_id INTEGER NOT NULL,
    admin_name TEXT NOT NULL,
    act TEXT NOT NULL,
    subject_id INTEGER,
    detail TEXT NOT NULL,
    reason TEXT NOT NULL
) STRICT;
CREATE INDEX admin_acts_by_server ON admin_acts (server_id);

ALTER TABLE transfers ADD COLUMN act_id INTEGER;

-- Resets and erasures that wait for a member's dealt hands to be settled.
CREATE TABLE pending (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    task TEXT NOT NULL CHECK (task IN ('reset', 'forget')),
    act_id INTEGER,
    PRIMARY KEY (server_id, user_id, task)
) STRICT, WITHOUT ROWID;

CREATE TABLE scores (
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    week INTEGER NOT NULL,  -- 0 for the whole season.
    net INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id, week),
    FOREIGN KEY (server_id, user_id) REFERENCES members ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX scores_by_net ON scores (server_id, week, net DESC);

-- The plus sign keeps SQLite from preferring the accounts' own key, and sorting every wallet.
CREATE INDEX wallets_by_balance ON accounts (server_id, ledger, kind, balance DESC, owner)
WHERE kind = 'wallet' AND ledger = '' AND +owner > 0;

CREATE TABLE stats (
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    totals BLOB NOT NULL,
    PRIMARY KEY (server_id, user_id),
    FOREIGN KEY (server_id, user_id) REFERENCES members ON DELETE CASCADE
) STRICT;

-- Results that are still to be added to their players' statistics.
CREATE TABLE ungraded (
    round_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    PRIMARY KEY (round_id, seat),
    FOREIGN KEY (round_id, seat) REFERENCES results ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

ALTER TABLE scores ADD COLUMN decisions INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN best_moves INTEGER NOT NULL DEFAULT 0;
-- In hundredths of a percent, once there are enough decisions to rank by.
ALTER TABLE scores ADD COLUMN accuracy INTEGER;
CREATE INDEX scores_by_accuracy ON scores (server_id, week, accuracy DESC)
WHERE accuracy IS NOT NULL;
