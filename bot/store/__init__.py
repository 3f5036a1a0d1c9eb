"""The bot's SQLite storage. Apart from `database`, it is plain functions of one connection."""
