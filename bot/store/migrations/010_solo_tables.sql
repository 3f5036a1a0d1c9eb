-- A snapshot may have a solo bank, and notes who ran out of time. The rules gain solo.
-- A table has either a display, or an owner to whom alone it is shown.
ALTER TABLE tables ADD COLUMN owner INTEGER;
CREATE UNIQUE INDEX tables_by_owner ON tables (owner, server_id, pool_id) WHERE owner NOT NULL;
