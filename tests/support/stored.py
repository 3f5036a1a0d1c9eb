"""Reaches stored tables by their channels."""

from bot.engine import channels, play
from bot.store import displays, tables


def tables_by_channel(db):
    stored = tables.load_readable(db, tables.every_id(db))
    return {displays.place_of(db, each.id).channel_id: each for each in stored if not each.owner}


def submit(tx, place, command):
    """To the channel's table, as its session would."""
    return play.submit(tx, channels.find_or_create(tx, place), place, command)
