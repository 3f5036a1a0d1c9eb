"""Runs a slash command that was typed out in full. The preview only posts it as chat."""

import re
from collections.abc import Iterable
from typing import Any

import discord
import simcord
from discord import app_commands

from bot.client import BlackjackBot

NOT_UNDERSTOOD = "The demo couldn't read that. Type `/`, and pick the command from the list."


class TypedCommands:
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
                    name, options = self._read(message.content[1:].split())
                    await person.slash(self._channel, name, **options)
                except (LookupError, ValueError, simcord.SetupError):
                    await self._bot.get_partial_messageable(self._channel.id).send(NOT_UNDERSTOOD)

    def _read(self, words: list[str]) -> tuple[str, dict[str, Any]]:
        for command in self._bot.tree.walk_commands():
            path = command.qualified_name.split()
            typed, rest = [word.lower() for word in words[: len(path)]], words[len(path) :]
            if isinstance(command, app_commands.Command) and typed == path:
                options = _options(command.parameters, " ".join(rest))
                return command.qualified_name, {p.name: self._value(p, text) for p, text in options}
        raise LookupError(words)

    def _value(self, parameter: app_commands.Parameter, text: str) -> object:
        if parameter.type is discord.AppCommandOptionType.boolean:
            return {"true": True, "false": False}[text.lower()]
        if parameter.type is discord.AppCommandOptionType.user:
            by_name = {person.name.lower(): person for person in self._people.values()}
            return by_name[text.lstrip("@").lower()]
        return int(text) if parameter.type is discord.AppCommandOptionType.integer else text


def _options(
    parameters: list[app_commands.Parameter], text: str
) -> list[tuple[app_commands.Parameter, str]]:
    """Those without `name:` come first, in their order, and the last takes any words left over."""
    by_name = {parameter.name: parameter for parameter in parameters}
    unnamed, *named = re.split(rf"\b({'|'.join(by_name)}):", text) if by_name else [text]
    in_order = zip(parameters, unnamed.split(maxsplit=len(parameters) - 1), strict=False)
    pairs = zip(named[::2], named[1::2], strict=True)
    return [*in_order, *((by_name[name], value.strip()) for name, value in pairs)]
