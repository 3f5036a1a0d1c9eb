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


async def sync_changed_commands(tree: app_commands.CommandTree[Any], database: Database) -> None:
    assert tree.translator
    ours = [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]
    stored = await database.read(lambda db: meta.get(db, meta.SYNCED_COMMANDS))
    if await _digest(tree, ours) != stored:
        await tree.sync()
        digest = await _digest(tree, ours)
        await database.write(lambda db: meta.put(db, meta.SYNCED_COMMANDS, digest))
        log.info("Registered the slash commands")


async def _digest(tree: app_commands.CommandTree[Any], ours: list[dict[str, Any]]) -> bytes:
    """Of our commands together with Discord's list, which another release may have replaced.

    The two are not compared, because Discord adds fields and leaves out defaults.
    """
    route = Route("GET", "/applications/{id}/commands", id=tree.client.application_id)
    listed = await tree.client.http.request(route, params={"with_localizations": "true"})
    return hashlib.sha256(msgspec.json.encode([ours, listed], order="sorted")).digest()
