"""The deck: `draw` makes the pictures in this folder, and `emojis` uploads them."""
