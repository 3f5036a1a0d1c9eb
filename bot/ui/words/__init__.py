"""The catalogue, and how numbers, names, options and refusals are written."""
