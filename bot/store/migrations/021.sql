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
