"""Amounts with their unit: chips, or the currency that a server has named.

The name is the admins' own text, so it is never inflected or translated. A sentence that has no
amount should say "balance" or "the daily" instead of naming the currency.
"""

from bot.game.chips import Chips
from bot.game.economy import Currency
from bot.ui.words.language import currency, ngettext
from bot.ui.words.text import chip_count, chips, verbatim

_GAP = "\N{NO-BREAK SPACE}"  # So that a narrow screen never leaves the emoji on the line above.


def in_chips(amount: Chips) -> str:
    """An amount of a game's own chips, such as a home game's or a tournament's: "100 chips"."""
    return ngettext("{amount} chip", "{amount} chips", chip_count(amount)).format(
        amount=chips(amount)
    )


def money(amount: Chips) -> str:
    """An amount of the server's chips, for a message's text: "100 chips" or "💎 100 gems"."""
    return money_in(currency(), amount)


def money_in(unit: Currency, amount: Chips) -> str:
    """An amount in any currency, such as one that a server is about to choose."""
    name, emoji = unit
    text = f"{chips(amount)} {verbatim(name)}" if name else in_chips(amount)
    return f"{emoji}{_GAP}{text}" if emoji else text


def plain_money(amount: Chips) -> str:
    """Like `money`, for a label, a form or a picture, which can draw no emoji and no markup."""
    name = currency().name
    return f"{chips(amount)} {name}" if name else in_chips(amount)


def marked(figure: str) -> str:
    """A bare figure of the server's chips, such as a balance, after their emoji if any."""
    emoji = currency().emoji
    return f"{emoji}{_GAP}{figure}" if emoji else figure
