"""The live table message."""
