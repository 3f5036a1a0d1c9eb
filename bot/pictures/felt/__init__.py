"""The table as a picture. A tap waits for it to be drawn, so its pieces are cached."""
