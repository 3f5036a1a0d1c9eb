"""Takes a database from an earlier release's format to today's, all or nothing.

Each release has one format. `bot/store/migrations/NNN.sql` leads to format NNN from the one before,
followed by the function `migrate(data: StoredData)` in `NNN.py`, if there is one. To change what is
stored, edit the migration that has not been released yet, or add the next number if all have been.
Then pin the format again with `python -m tests.store.pins`.

- A Python migration sees plain data and imports none of today's structs, so it stays right.
- Foreign keys are off, so a table is rebuilt in SQLite's usual way: create, copy, drop, rename,
  and create its indexes and triggers again. Its AUTOINCREMENT counter is kept for it.
- The SQL names each table, index and trigger that the migration means to remove, and each table
  that it means to remove rows from, in a line such as `-- REMOVES: a, b`.
- No migration may move chips: every balance is compared before and after.
- All pending migrations share one transaction. Flaws that the database already had are let
  through, and any new one rolls everything back.
"""
