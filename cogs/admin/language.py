"""Choosing one language for a whole server."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.features.admin import community
from bot.ui.discord.reply import Reply
from bot.ui.words.language import _, locales
from bot.ui.words.text import language_name
from cogs.admin.base import WHY, AdminCog, Reason
from cogs.admin.economy import switch_words

AUTO = "auto"


class LanguageCog(AdminCog):
    """The `/blackjack-admin language` command."""

    @app_commands.command(description=locale_str("Choose the language that I speak here"))
    @app_commands.describe(
        name=locale_str("A language for everyone, or auto to follow Discord"), reason=WHY
    )
    @app_commands.choices(
        name=[
            Choice(name=AUTO, value=AUTO),
            *(Choice(name=f"{each} · {language_name(each)}", value=each) for each in locales()),
        ]
    )
    async def language(
        self, interaction: Interaction, name: str, reason: Reason | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            admin, locale = await self.admin(reply, reason), None if name == AUTO else name
            reply.require_bot()
            await self.engine.write(community.set_language, admin, locale)
            await switch_words(self.bot, reply)
            await reply.say(_chosen(locale))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Reload the languages, as the server's choice may have been purged in the meantime."""
        await self.bot.languages.load()


def _chosen(locale: str | None) -> str:
    if locale:
        return _(
            "✅ I now speak this language to everyone here. Tables switch at their next update."
        )
    return _(
        "✅ Private replies now use each member's Discord language. Public messages use the "
        "server's language."
    )


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(LanguageCog(bot), bot.admin_commands)
