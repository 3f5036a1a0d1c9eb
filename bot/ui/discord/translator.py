"""Gives Discord the slash commands' descriptions and choices in each language that there is."""

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.ui.words.language import language_of

# Not the names of commands and options, which messages and the manual quote.
_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class Translator(app_commands.Translator):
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
