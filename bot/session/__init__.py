"""One session for each active table. It submits commands, keeps the clocks and paints the table."""
