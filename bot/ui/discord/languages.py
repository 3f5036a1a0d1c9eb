"""Which language a message is in: its reader's or its server's, unless an admin has fixed one."""

import discord

from bot.store import servers
from bot.store.database import Database
from bot.ui.words.language import ENGLISH, Language, language_of


class Languages:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._fixed: dict[int, str] = {}

    async def load(self) -> None:
        """They are kept here, so that no tap waits for a read."""
        self._fixed = await self._database.read(servers.fixed_languages)

    def of_reader(self, interaction: discord.Interaction) -> Language:
        return language_of(self._fixed.get(interaction.guild_id or 0) or interaction.locale.value)

    def of_server(self, server_id: int) -> Language:
        if fixed := self._fixed.get(server_id):
            return language_of(fixed)
        guild = self._client.get_guild(server_id)
        return language_of(guild.preferred_locale.value) if guild else ENGLISH
