"""A channel's table, which has one public message to keep up to date and in sight."""
