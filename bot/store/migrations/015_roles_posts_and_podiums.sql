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
