-- Statistics count naturals by game, and a solo table may tell of slips.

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
