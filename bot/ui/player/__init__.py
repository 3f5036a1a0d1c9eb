"""What players see apart from the table."""
