-- A snapshot may have a tournament's bank. The ledger gains pots, which takes a new table.
CREATE TABLE new_accounts (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    pool_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('wallet', 'escrow', 'pot', 'house', 'mint')),
    owner INTEGER NOT NULL,  -- 0 except for a wallet or escrow.
    table_id INTEGER NOT NULL,  -- For escrow its table, for a pot its tournament, and else 0.
    balance INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT no_overdraft CHECK (balance >= 0 OR kind IN ('house', 'mint')),
    UNIQUE (server_id, pool_id, kind, owner, table_id),
    FOREIGN KEY (server_id, pool_id) REFERENCES pools ON DELETE CASCADE
) STRICT;
INSERT INTO new_accounts SELECT * FROM accounts;

DROP TABLE accounts;
PRAGMA legacy_alter_table = ON;  -- The transfers' triggers name a table that is gone for now.
ALTER TABLE new_accounts RENAME TO accounts;
PRAGMA legacy_alter_table = OFF;

CREATE INDEX accounts_by_owner ON accounts (owner, server_id);
-- The plus sign keeps SQLite from preferring the accounts' own key, and sorting every wallet.
CREATE INDEX wallets_by_balance ON accounts (server_id, pool_id, kind, balance DESC, owner)
WHERE kind = 'wallet' AND pool_id = 0 AND +owner > 0;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- Within its server.
    channel_id INTEGER NOT NULL,
    parent_id INTEGER,  -- A thread's channel.
    open INTEGER NOT NULL,  -- It is not over.
    message_id INTEGER,
    unposted INTEGER NOT NULL,  -- How many changes its message is behind, once it is over.
    state BLOB NOT NULL,
    UNIQUE (server_id, number)
) STRICT;
CREATE UNIQUE INDEX one_tournament_a_channel ON tournaments (server_id, channel_id) WHERE open;
CREATE INDEX tournaments_to_post ON tournaments (server_id) WHERE unposted;

-- A pot holds exactly its entrants' fees and what they are owed.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,  -- Below 0 once they have been erased.
    tag BLOB,  -- So that erasure is no way to enter again. It goes when their play is closed.
    status TEXT NOT NULL,
    fee INTEGER NOT NULL,
    owed INTEGER NOT NULL,
    stack INTEGER NOT NULL,
    hands_left INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,  -- The position of their last round, or a huge number until then.
    closed INTEGER NOT NULL,  -- Their table has gone, and their stack is final.
    UNIQUE (tournament_id, user_id)
) STRICT;
CREATE INDEX entrants_by_stack ON entrants (tournament_id, status, stack DESC, finished_at);
CREATE INDEX entrants_by_user ON entrants (user_id, server_id);
CREATE INDEX entrants_by_tag ON entrants (tournament_id, tag) WHERE tag NOT NULL;
CREATE INDEX entrants_to_close ON entrants (server_id, tournament_id) WHERE NOT closed;
CREATE INDEX entrants_to_pay ON entrants (server_id) WHERE owed;
