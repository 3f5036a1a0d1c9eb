"""Charts and the deck. They load matplotlib or Pillow, so the main process imports none of them."""
