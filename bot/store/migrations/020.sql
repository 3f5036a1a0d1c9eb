-- From release 0.1.0 to 0.2.0. 020.py then converts the encoded values.
-- REMOVES: tables_by_server

-- ==== Long jobs

-- Long jobs that are under way. Each goes in small steps, and a restart carries on with it.
CREATE TABLE chores (
    kind TEXT NOT NULL,
    server_id INTEGER NOT NULL,  -- 0 if it is for no one server.
    user_id INTEGER NOT NULL,  -- 0 if it is for no one member.
    PRIMARY KEY (kind, server_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE VIEW purging AS SELECT server_id FROM chores WHERE kind = 'purge';

-- Transfers go only with their whole server.
DROP TRIGGER transfers_are_not_deleted;
CREATE TRIGGER transfers_are_not_deleted BEFORE DELETE ON transfers
WHEN EXISTS (
    SELECT 1 FROM accounts JOIN servers ON servers.id = accounts.server_id
    WHERE accounts.id IN (OLD.source, OLD.target)
    AND NOT EXISTS (SELECT 1 FROM purging WHERE purging.server_id = servers.id)
) BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

-- The admin's act that began the season, or 0. A member with an earlier one has yet to be reset.
ALTER TABLE servers ADD COLUMN season INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN season INTEGER NOT NULL DEFAULT 0;
CREATE INDEX members_by_season ON members (server_id, season);

-- One row, with the latest time that had surely been reached.
CREATE TABLE proven_time (
    reached INTEGER NOT NULL,
    confirmed_before INTEGER NOT NULL
) STRICT;
INSERT INTO proven_time SELECT latest, latest + 1 FROM (
    SELECT max(
        coalesce((SELECT at FROM transfers ORDER BY id DESC LIMIT 1), 0),
        coalesce((SELECT max(removed_at) FROM servers), 0)
    ) AS latest
);

-- With these, a step of a long job finds its rows without reading any others.
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX admin_acts_by_subject ON admin_acts (subject_id, server_id);
CREATE INDEX marks_of_the_erased ON marks (server_id, had_stack) WHERE had_stack = 1;
CREATE INDEX marks_by_last_claim ON marks (max(daily_at, rescue_at));
CREATE INDEX breaks_by_end ON breaks (until);
CREATE INDEX recent_gifts_by_time ON recent_gifts (at);
CREATE INDEX weekly_scores ON scores (week) WHERE week > 0;

-- ==== Ledger reasons and admins' acts become codes

DROP TRIGGER transfers_are_not_edited;
UPDATE transfers SET reason = replace(reason, ' ', '_') WHERE instr(reason, ' ');
CREATE TRIGGER transfers_are_not_edited BEFORE UPDATE ON transfers BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

ALTER TABLE admin_acts RENAME COLUMN detail TO details;

-- ==== Each ledger belongs to a pool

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

ALTER TABLE rounds RENAME COLUMN game TO series;
ALTER TABLE rounds ADD COLUMN pool_id INTEGER NOT NULL DEFAULT 0;
UPDATE rounds SET pool_id = old.pool_id FROM old_ledgers AS old
WHERE series AND (old.server_id, ledger) = (rounds.server_id, 'home ' || table_id || '-' || series);

-- ==== A table is kept apart from where it is shown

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

-- A table has either a display, or an owner to whom alone it is shown.
ALTER TABLE tables ADD COLUMN owner INTEGER;
CREATE UNIQUE INDEX tables_by_owner ON tables (owner, server_id, pool_id) WHERE owner NOT NULL;

-- ==== Erasure and the leaderboards

-- While they are a member, banned or hidden. Erasure clears it.
ALTER TABLE marks RENAME COLUMN banned_user_id TO user_id;
ALTER TABLE marks ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN erased_week INTEGER NOT NULL DEFAULT 0;  -- 0 if they never were.
CREATE INDEX marks_off_the_boards ON marks (server_id) WHERE banned OR hidden OR had_stack;
CREATE INDEX gifts_by_target ON transfers (target) WHERE reason = 'gift';

-- Only erasure leaves marks without a member, apart from the ban of a stranger.
UPDATE marks SET erased_week = 1 WHERE had_stack OR daily_at OR rescue_at OR user_id IS NULL;

-- ==== Imports

-- What is left of an import that is under way. Each step takes one part.
CREATE TABLE import_parts (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number INTEGER NOT NULL,
    act_id INTEGER NOT NULL,
    entries BLOB NOT NULL,
    UNIQUE (server_id, number)
) STRICT;

-- ==== Roles, posts and winners

-- In each, 0 is none.
ALTER TABLE servers ADD COLUMN log_channel_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN logged_to INTEGER NOT NULL DEFAULT 0;  -- The last act posted there.
ALTER TABLE servers ADD COLUMN winners_channel_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN champion_role_id INTEGER NOT NULL DEFAULT 0;

CREATE TABLE required_roles (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, channel_id)
) STRICT, WITHOUT ROWID;

-- Whom the bot gave a champion's role, as Discord will not list a role's members.
CREATE TABLE role_holders (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    confirmed INTEGER NOT NULL,  -- Until then, they may or may not have it.
    PRIMARY KEY (server_id, user_id, role_id)
) STRICT, WITHOUT ROWID;

-- The top places of something that has ended.
CREATE TABLE podiums (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,  -- Where it is announced. 0 if it is not.
    message_id INTEGER,
    unposted INTEGER NOT NULL,  -- How many changes its message is behind.
    UNIQUE (server_id, kind, number)
) STRICT;
CREATE INDEX podiums_to_post ON podiums (server_id) WHERE unposted;

CREATE TABLE places (
    podium_id INTEGER NOT NULL REFERENCES podiums ON DELETE CASCADE,
    ranked_by TEXT NOT NULL,
    position INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    user_id INTEGER NOT NULL,  -- 0 once they have been erased.
    score INTEGER NOT NULL,
    is_champion INTEGER NOT NULL,
    PRIMARY KEY (podium_id, ranked_by, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX places_by_user ON places (user_id);

-- ==== Tournaments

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

-- ==== Training

-- Someone who only trains has no chips, and so is not among the members.
CREATE TABLE learners (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    progress BLOB NOT NULL,
    UNIQUE (user_id, server_id)
) STRICT;
CREATE INDEX learners_by_server ON learners (server_id);

CREATE TABLE slips (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    habit TEXT NOT NULL,
    times INTEGER NOT NULL,  -- Like the cost, this season's.
    cost REAL NOT NULL,
    queued INTEGER,  -- The drill asks the lowest first. NULL once they have got it right.
    example BLOB NOT NULL,
    UNIQUE (server_id, user_id, habit),
    FOREIGN KEY (server_id, user_id) REFERENCES members ON DELETE CASCADE
) STRICT;

-- By tag and for all servers, so that erasure is no way to a second try.
CREATE TABLE daily_tries (
    day INTEGER NOT NULL,
    tag BLOB NOT NULL,
    answers TEXT NOT NULL,  -- A 1 for each that was right, and a 0 for each that was not.
    UNIQUE (day, tag)
) STRICT;

-- Those who have finished.
CREATE TABLE dailies (
    day INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    shared INTEGER NOT NULL,
    UNIQUE (user_id, day, server_id)
) STRICT;
CREATE INDEX dailies_by_score ON dailies (server_id, day, score DESC);
CREATE INDEX dailies_by_day ON dailies (day);

-- ==== Language

-- The locale that an admin fixed, or NULL to follow Discord.
ALTER TABLE servers ADD COLUMN language TEXT;
