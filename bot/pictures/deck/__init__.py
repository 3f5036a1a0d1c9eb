"""The cards' pictures, and `draw`, which makes them."""
