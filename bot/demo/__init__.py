"""The real bot inside SimCord's browser preview, with no token or account."""
