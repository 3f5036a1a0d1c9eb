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
