-- The database's own format number covers its snapshots too.
ALTER TABLE tables DROP COLUMN format;
