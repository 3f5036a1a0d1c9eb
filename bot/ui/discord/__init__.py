"""Talks to Discord: replies, routing, delivery and permissions."""
