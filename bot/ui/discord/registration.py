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
    if await _digest(tree) != await database.read(lambda db: meta.get(db, meta.SYNCED_COMMANDS)):
        await tree.sync()
        digest = await _digest(tree)
        await database.write(lambda db: meta.put(db, meta.SYNCED_COMMANDS, digest))
        log.info("Registered the slash commands")


async def _digest(tree: app_commands.CommandTree[Any]) -> bytes:
    """Of our commands together with Discord's list, which another release may have replaced.

    The two are not compared, because Discord adds fields and leaves out defaults.
    """
    route = Route("GET", "/applications/{id}/commands", id=tree.client.application_id)
    listed = await tree.client.http.request(route, params={"with_localizations": "true"})
    ours = [
        await command.get_translated_payload(tree, tree.translator)
        if tree.translator
        else command.to_dict(tree)
        for command in tree.get_commands()
    ]
    return hashlib.sha256(msgspec.json.encode([ours, listed], order="sorted")).digest()
