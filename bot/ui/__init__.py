"""What players see and how it reaches them. The core's text is written here."""
