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

-- One row, which bot/store/proven_time.py explains. It starts from the latest time on record.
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
CREATE INDEX accounts_by_owner ON accounts (owner, server_id);
CREATE INDEX admin_acts_by_subject ON admin_acts (subject_id, server_id);
CREATE INDEX marks_of_the_erased ON marks (server_id, had_stack) WHERE had_stack = 1;
CREATE INDEX marks_by_last_claim ON marks (max(daily_at, rescue_at));
CREATE INDEX breaks_by_end ON breaks (until);
CREATE INDEX recent_gifts_by_time ON recent_gifts (at);
CREATE INDEX weekly_scores ON scores (week) WHERE week > 0;
