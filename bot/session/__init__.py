"""One session per active channel: it submits commands, keeps the clocks and paints the table."""
