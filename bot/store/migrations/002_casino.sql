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
