"""Takes a database from an earlier format to today's, all or nothing.

To change what is stored, add the next number to `bot/store/migrations/`, as `NNN_name.sql`, or as
`NNN_name.py` with a function `migrate(data: StoredData)`. Then pin the new format with
`python -m tests.store.pins`.

- A Python migration sees plain data and imports none of today's structs, so it stays right.
- Foreign keys are off, so a table is rebuilt in SQLite's usual way: create, copy, drop, rename,
  and create its indexes and triggers again. Its AUTOINCREMENT counter is kept for it.
- A migration names each table, index and trigger that it means to remove, and each table that it
  means to remove rows from: `-- REMOVES: a, b` in SQL, or `REMOVES = ("a", "b")` in Python.
- All pending migrations share one transaction, because the audit knows only today's format. Flaws
  that the database already had are let through, and any new one rolls everything back.
"""
