"""Links to a table's message."""

from bot.session.ports import Link
from bot.ui.words.language import _


def go_to(table: Link | None) -> str | None:
    """A "Go to the table" link, or None if the table has no message."""
    if not table:
        return None
    return _("[Go to the table]({address})").format(address=address_of(table))


def address_of(message: Link) -> str:
    return "https://discord.com/channels/" + "/".join(map(str, message))
