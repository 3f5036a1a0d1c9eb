-- From release 0.2.0 to 0.3.0.
-- REMOVES: proven_time, marks_by_last_claim

-- ==== The bot goes by Discord's clock, so it keeps no time of its own

-- These removals may have been dated too early. The next start dates them again.
UPDATE servers SET removed_at = NULL
WHERE removed_at >= (SELECT confirmed_before FROM proven_time);
DROP TABLE proven_time;
DROP INDEX marks_by_last_claim;

-- ==== A hand at a private table has no time limit while Discord has failed to show it

ALTER TABLE tables ADD COLUMN unshown INTEGER NOT NULL DEFAULT 0;

-- ==== A server has a time zone, for tournaments' starts

ALTER TABLE servers ADD COLUMN time_zone TEXT;

-- ==== An entry fee is the member's own until they play, and stays in `fee` until it is refunded

UPDATE entrants SET fee = fee + owed, owed = 0 WHERE status = 'withdrawn';
CREATE INDEX entrants_staked ON entrants (server_id, user_id)
WHERE fee AND status NOT IN ('placed', 'struck_off');
CREATE INDEX entrants_to_refund ON entrants (server_id)
WHERE fee AND status IN ('withdrawn', 'refunded');


-- ==== A round at a private table is closed to other members until its player shares it

ALTER TABLE rounds ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
-- Shares were not recorded. Nor was the kind of a table that has since gone, so a round that one
-- player played there for server chips may have been a solo round, and is closed too.
UPDATE rounds SET private = 1
WHERE (server_id, pool_id) IN (SELECT server_id, id FROM pools WHERE kind = 'qualifying')
    OR (
        pool_id = 0
        AND table_id NOT IN (SELECT id FROM tables WHERE owner IS NULL)
        AND table_id NOT IN (
            SELECT table_id FROM rounds CROSS JOIN results ON round_id = id WHERE seat > 0
        )
    );

-- ==== Quests, levels and the shop

-- `bot/features/rewards/progress.py` describes these columns.
CREATE TABLE progress (
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    experience INTEGER NOT NULL,
    unclaimed INTEGER NOT NULL CHECK (unclaimed >= 0),
    day INTEGER NOT NULL,
    experience_today INTEGER NOT NULL,
    days_played INTEGER NOT NULL,
    recent_days INTEGER NOT NULL,
    best_hand BLOB NOT NULL,
    best_public_hand BLOB NOT NULL,
    announced_in TEXT NOT NULL,
    counts TEXT NOT NULL,  -- A JSON object. The rest are JSON lists of keys.
    finished_today TEXT NOT NULL,
    achievements TEXT NOT NULL,
    news TEXT NOT NULL,
    announced TEXT NOT NULL,
    PRIMARY KEY (server_id, user_id),
    FOREIGN KEY (server_id, user_id) REFERENCES members ON DELETE CASCADE
) STRICT;

-- The quests that a member had finished on the day that they erased their data.
CREATE TABLE erased_quests (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_hash BLOB NOT NULL,
    day INTEGER NOT NULL,
    finished TEXT NOT NULL,  -- Their keys, with spaces between.
    UNIQUE (server_id, user_hash)
) STRICT;

CREATE TABLE outfits (
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    card_back TEXT NOT NULL,
    felt TEXT NOT NULL,
    title TEXT NOT NULL,
    PRIMARY KEY (server_id, user_id),
    FOREIGN KEY (server_id, user_id) REFERENCES members ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE bought_items (
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    item TEXT NOT NULL,
    PRIMARY KEY (server_id, user_id, item),
    FOREIGN KEY (server_id, user_id) REFERENCES members ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE bought_roles (
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    refund INTEGER,  -- What they get back if the role cannot be given. NULL once it has been.
    PRIMARY KEY (server_id, user_id, role_id),
    FOREIGN KEY (server_id, user_id) REFERENCES members ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE role_prices (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    role_id INTEGER NOT NULL,
    price INTEGER NOT NULL CHECK (price > 0),
    PRIMARY KEY (server_id, role_id)
) STRICT, WITHOUT ROWID;

-- ==== Moderators have a role of their own, and a ban can end by itself

ALTER TABLE servers ADD COLUMN moderator_role_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN banned_until INTEGER NOT NULL DEFAULT 0;
CREATE INDEX marks_by_ban_end ON marks (banned_until) WHERE banned_until > 0;

-- ==== A member who played only tournaments is ranked when the season ends

ALTER TABLE members ADD COLUMN played_tournament INTEGER NOT NULL DEFAULT 0;
UPDATE members SET played_tournament = 1 WHERE (server_id, user_id) IN (
    SELECT rounds.server_id, user_id FROM rounds CROSS JOIN results ON round_id = rounds.id
    WHERE (rounds.server_id, pool_id) IN (
        SELECT server_id, id FROM pools WHERE kind IN ('qualifying', 'final')
    ) AND ended_at >= coalesce((
        SELECT at FROM servers JOIN admin_acts ON admin_acts.id = season
        WHERE servers.id = rounds.server_id
    ), 0)
);

-- ==== Running totals of a server's usage, by day. Days are counted from 1970, in UTC

CREATE TABLE daily_play (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (server_id, day)
) STRICT, WITHOUT ROWID;
INSERT INTO daily_play
SELECT rounds.server_id, ended_at / 86400, count(DISTINCT id), count(DISTINCT user_id)
FROM rounds LEFT JOIN results ON round_id = id GROUP BY 1, 2;

ALTER TABLE members ADD COLUMN last_played_day INTEGER NOT NULL DEFAULT 0;
UPDATE members SET last_played_day = coalesce((
    SELECT ended_at / 86400 FROM results CROSS JOIN rounds ON id = round_id
    WHERE (results.server_id, results.user_id) = (members.server_id, members.user_id)
    ORDER BY round_id DESC LIMIT 1
), 0);
CREATE INDEX members_by_last_play ON members (server_id, last_played_day) WHERE last_played_day > 0;

-- Server chips that left the mint or the house (created), or went to either (destroyed). The totals
-- are of type ANY, so that one which outgrows 64 bits is rounded instead of stopping the transfer.
CREATE TABLE daily_chips (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day INTEGER NOT NULL,
    reason TEXT NOT NULL,
    created ANY NOT NULL,
    destroyed ANY NOT NULL,
    PRIMARY KEY (server_id, day, reason)
) STRICT, WITHOUT ROWID;
INSERT INTO daily_chips
SELECT server_id, at / 86400, reason, amount * (source = a.id), amount * (target = a.id)
FROM accounts a CROSS JOIN transfers ON source = a.id OR target = a.id
WHERE pool_id = 0 AND kind IN ('mint', 'house')
ON CONFLICT DO UPDATE
SET created = created + excluded.created, destroyed = destroyed + excluded.destroyed;

CREATE TRIGGER transfers_are_totalled AFTER INSERT ON transfers BEGIN
    INSERT INTO daily_chips
    SELECT server_id, NEW.at / 86400, NEW.reason, NEW.amount, 0 FROM accounts
    WHERE id = NEW.source AND pool_id = 0 AND kind IN ('mint', 'house')
    ON CONFLICT DO UPDATE SET created = created + NEW.amount;
    INSERT INTO daily_chips
    SELECT server_id, NEW.at / 86400, NEW.reason, 0, NEW.amount FROM accounts
    WHERE id = NEW.target AND pool_id = 0 AND kind IN ('mint', 'house')
    ON CONFLICT DO UPDATE SET destroyed = destroyed + NEW.amount;
END;

-- ==== Accuracy is ranked as if everyone had made four more mistakes

UPDATE scores SET accuracy = 10000 * best_moves / (decisions + 4) WHERE accuracy IS NOT NULL;

-- ==== A new server is welcomed once. Those that already have the bot are not new

ALTER TABLE servers ADD COLUMN welcomed INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET welcomed = 1;
