CREATE TABLE stats (
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    totals BLOB NOT NULL,
    PRIMARY KEY (server_id, user_id),
    FOREIGN KEY (server_id, user_id) REFERENCES members ON DELETE CASCADE
) STRICT;

-- Results that are still to be added to their players' statistics.
CREATE TABLE ungraded (
    round_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    PRIMARY KEY (round_id, seat),
    FOREIGN KEY (round_id, seat) REFERENCES results ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

ALTER TABLE scores ADD COLUMN decisions INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN best_moves INTEGER NOT NULL DEFAULT 0;
-- In hundredths of a percent, once there are enough decisions to rank by.
ALTER TABLE scores ADD COLUMN accuracy INTEGER;
CREATE INDEX scores_by_accuracy ON scores (server_id, week, accuracy DESC)
WHERE accuracy IS NOT NULL;
