"""A bet as it is typed in a command."""

from discord.app_commands import locale_str

from bot.game.people import Person
from bot.game.table.commands import Bet
from bot.ui.words.typed import read_amount

# Discord drops the 100 of `/bj 100` unless this is the command's only option.
BET_OPTION = locale_str("How many chips to bet: 100, 1.5k, 25%, half, all, min or max")


def typed_bet(person: Person, bet: str | None) -> Bet | None:
    """The `Bet` for a command's bet option, or None if the option was left out."""
    return None if bet is None else Bet(person, read_amount(bet))
