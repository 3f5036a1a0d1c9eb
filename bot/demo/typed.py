"""Runs a slash command that was typed out in full. The preview only posts it as chat."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import discord
import simcord
from discord import app_commands

from bot.client import BlackjackBot

NOT_UNDERSTOOD = "The demo couldn't read that. Type `/`, and pick the command from the list."


class Typed(NamedTuple):
    """A slash command and its options, as read from a line of chat."""

    command: app_commands.Command[Any, ..., Any]
    options: list[tuple[app_commands.Parameter, str]]
    dropped: str  # Text that fills no option.


class TypedCommands:
    """Watches the demo's channel, and runs the slash commands that are posted there as text."""

    def __init__(
        self,
        bot: BlackjackBot,
        channel: simcord.ChannelHandle,
        people: Iterable[simcord.MemberActor],
    ) -> None:
        self._bot, self._channel = bot, channel
        self._people = {person.id: person for person in people}
        self._last_read = 0

    async def run_new_ones(self) -> None:
        for message in self._channel.history():
            if message.id <= self._last_read:
                continue
            self._last_read, person = message.id, self._people.get(message.author.id)
            if person and message.content.startswith("/"):
                try:
                    command, typed, _dropped = read_command(self._bot.tree, message.content)
                    options = {each.name: self._value(each, text) for each, text in typed}
                    await person.slash(self._channel, command.qualified_name, **options)
                except (LookupError, ValueError, simcord.SetupError):
                    await self._bot.get_partial_messageable(self._channel.id).send(NOT_UNDERSTOOD)

    def _value(self, parameter: app_commands.Parameter, text: str) -> object:
        if parameter.type is discord.AppCommandOptionType.boolean:
            return {"true": True, "false": False}[text.lower()]
        if parameter.type is discord.AppCommandOptionType.user:
            by_name = {person.name.lower(): person for person in self._people.values()}
            return by_name[text.lstrip("@").lower()]
        return int(text) if parameter.type is discord.AppCommandOptionType.integer else text


def read_command(tree: app_commands.CommandTree[Any], line: str) -> Typed:
    """Read a command as Discord's client does.

    Text with no `name:` fills an option only if the command has just the one.
    """
    words = line.removeprefix("/").split()
    for command in tree.walk_commands():
        path = command.qualified_name.split()
        typed, rest = [word.lower() for word in words[: len(path)]], " ".join(words[len(path) :])
        if isinstance(command, app_commands.Command) and typed == path:
            by_name = {each.name: each for each in command.parameters}
            bare, *named = re.split(rf"\b({'|'.join(by_name)}):", rest) if by_name else [rest]
            if bare and len(by_name) == 1:
                bare, named = "", [*by_name, bare, *named]
            pairs = zip(named[::2], named[1::2], strict=True)
            return Typed(command, [(by_name[name], text.strip()) for name, text in pairs], bare)
    raise LookupError(line)
