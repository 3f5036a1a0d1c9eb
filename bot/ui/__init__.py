"""What players see and how it reaches them. All of their text is written here."""
