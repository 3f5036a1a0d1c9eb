"""The languages of messages and of the slash commands."""

import discord
from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.game.economy import Currency
from bot.store import servers
from bot.store.database import Database
from bot.ui.words.language import Language, language_of

# The names of commands and options stay in English, because messages and the manual quote them.
_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class Languages:
    """Chooses a message's language: its reader's or its server's, unless an admin has set one.

    The language comes with the server's currency.
    """

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._fixed: dict[int, str] = {}
        self._currencies: dict[int, Currency] = {}

    async def load(self) -> None:
        """Read what admins chose into memory, so that no tap waits for a read."""
        self._fixed = await self._database.read(servers.fixed_languages)
        self._currencies = await self._database.read(servers.currencies)

    def of_reader(self, interaction: discord.Interaction) -> Language:
        return self._in_server(interaction.guild_id or 0, interaction.locale)

    def of_server(self, server_id: int) -> Language:
        guild = self._client.get_guild(server_id)
        return self._in_server(
            server_id, guild.preferred_locale if guild else Locale.american_english
        )

    def _in_server(self, server_id: int, preferred: Locale) -> Language:
        language = language_of(self._fixed.get(server_id) or preferred.value)
        currency = self._currencies.get(server_id)
        return Language(language.catalogue, currency) if currency else language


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
        translated = language_of(locale.value).catalogue.gettext(string.message)
        return None if translated == string.message else translated
