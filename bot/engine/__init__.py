"""One command, one transaction. The modules here are jobs that `Engine` runs on the database."""
