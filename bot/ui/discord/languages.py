"""The languages of messages and of the slash commands."""

import discord
from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.store import servers
from bot.store.database import Database
from bot.ui.words.language import ENGLISH, Language, language_of

# The names of commands and options stay in English, because messages and the manual quote them.
_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class Languages:
    """Chooses a message's language: its reader's or its server's, unless an admin has set one."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._fixed: dict[int, str] = {}

    async def load(self) -> None:
        """Read the languages that admins chose into memory, so that no tap waits for a read."""
        self._fixed = await self._database.read(servers.fixed_languages)

    def of_reader(self, interaction: discord.Interaction) -> Language:
        return language_of(self._fixed.get(interaction.guild_id or 0) or interaction.locale.value)

    def of_server(self, server_id: int) -> Language:
        if fixed := self._fixed.get(server_id):
            return language_of(fixed)
        guild = self._client.get_guild(server_id)
        return language_of(guild.preferred_locale.value) if guild else ENGLISH


class Translator(app_commands.Translator):
    """Gives Discord the slash commands' descriptions and choices in each language."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        translated = language_of(locale.value).gettext(string.message)
        return None if translated == string.message else translated
