"""The way to a table."""

from bot.session.ports import Link
from bot.ui.words.language import _


def go_to(table: Link | None) -> str | None:
    if not table:
        return None
    return _("[Go to the table]({address})").format(address=address_of(table))


def address_of(message: Link) -> str:
    return "https://discord.com/channels/" + "/".join(map(str, message))
