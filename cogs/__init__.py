"""Slash commands and button handlers: parse, call, reply."""
