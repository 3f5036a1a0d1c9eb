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
