-- What is left of an import that is under way. Each step takes one part.
CREATE TABLE import_parts (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number INTEGER NOT NULL,
    act_id INTEGER NOT NULL,
    entries BLOB NOT NULL,
    UNIQUE (server_id, number)
) STRICT;
