"""SQLite. Apart from `database`, these are plain functions of one connection."""
