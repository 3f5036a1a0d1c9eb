"""Keeps the slash commands that Discord lists the same as those of the running code."""

import hashlib
import logging
from typing import Any

import msgspec
from discord import app_commands
from discord.http import Route

from bot.store import meta
from bot.store.database import Database

log = logging.getLogger(__name__)

Commands = list[dict[str, Any]]

_ENTRY_POINT = 4  # The type of the command that Discord adds when Activities are enabled.


async def sync_changed_commands(tree: app_commands.CommandTree[Any], database: Database) -> None:
    """Register the slash commands, if ours or Discord's list changed since the last time."""
    assert tree.translator
    ours = [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]
    listed = await _listed_commands(tree)
    if _digest(ours, listed) != await database.read(lambda db: meta.get(db, meta.SYNCED_COMMANDS)):
        # Not `tree.sync`, because Discord refuses a list that leaves out the entry point.
        kept = [each for each in listed if each["type"] == _ENTRY_POINT]
        await tree.client.http.request(_route(tree, "PUT"), json=[*ours, *kept])
        digest = _digest(ours, await _listed_commands(tree))
        await database.write(lambda db: meta.put(db, meta.SYNCED_COMMANDS, digest))
        log.info("Registered the slash commands")


async def _listed_commands(tree: app_commands.CommandTree[Any]) -> Commands:
    params = {"with_localizations": "true"}
    listed: Commands = await tree.client.http.request(_route(tree, "GET"), params=params)
    return listed


def _route(tree: app_commands.CommandTree[Any], method: str) -> Route:
    return Route(method, "/applications/{id}/commands", id=tree.client.application_id)


def _digest(ours: Commands, listed: Commands) -> bytes:
    """A hash of our commands together with Discord's list, which another release may have replaced.

    The two are not compared, because Discord adds fields and leaves out defaults.
    """
    return hashlib.sha256(msgspec.json.encode([ours, listed], order="sorted")).digest()
