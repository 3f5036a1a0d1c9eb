"""Charts, the deck and the felt. Each loads Pillow, so it is imported only when it is drawn."""
