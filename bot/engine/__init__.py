"""The jobs that `Engine` runs on the database. Each command is one transaction."""
