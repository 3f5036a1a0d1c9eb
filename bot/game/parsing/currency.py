"""Reads the name and the emoji that admins type for their server's currency."""

import re
import unicodedata
from enum import Enum, auto

from bot.game.refusals import Refusal

LONGEST_NAME = 20
LONGEST_EMOJI = 16  # In code points. The longest, a flag or a family, have about ten.

# A server's own emoji, as Discord's picker writes it or as it is typed in a form.
CUSTOM_EMOJI = re.compile(r"<a?:(?P<name>\w{2,32}):(?P<id>\d{1,20})>|:(?P<typed>\w{2,32}):")
_KEYCAP = re.compile("[0-9#*]\ufe0f?\u20e3")
# A joiner, the emoji variation selector, skin tones, and the tags of a region's flag.
_EMOJI_PARTS = re.compile("[\u200d\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
# After a number, these would read as part of it.
_PART_OF_A_NUMBER = re.compile(r"[\d.,%].*|kk|[kmb]", re.IGNORECASE)


class CurrencyWhy(Enum):
    """Reasons to refuse a currency's name or emoji."""

    BAD_NAME = auto()
    NAME_LOOKS_LIKE_A_NUMBER = auto()
    NOT_AN_EMOJI = auto()
    NOT_THIS_SERVERS_EMOJI = auto()


def parse_name(text: str) -> str:
    """A currency's name, with its spaces tidied. It is short, and has a letter or a sign."""
    name = " ".join(unicodedata.normalize("NFC", text[:100]).split())
    kinds = {unicodedata.category(character) for character in name}
    readable = any(kind[0] in "LN" or kind == "Sc" for kind in kinds)
    if len(name) > LONGEST_NAME or not readable or not name.isprintable():
        raise Refusal(CurrencyWhy.BAD_NAME)
    if _PART_OF_A_NUMBER.fullmatch(name):
        raise Refusal(CurrencyWhy.NAME_LOOKS_LIKE_A_NUMBER)
    return name


def parse_emoji(text: str) -> str:
    """A standard or a custom emoji. Only Discord can tell whether a custom one exists."""
    emoji = text.strip()
    if CUSTOM_EMOJI.fullmatch(emoji) or _KEYCAP.fullmatch(emoji):
        return emoji
    # An emoji that is newer than this Python's Unicode tables counts as unassigned.
    kinds = {unicodedata.category(sign) for sign in _EMOJI_PARTS.sub("", emoji[:100])}
    if len(emoji) > LONGEST_EMOJI or not kinds or not kinds <= {"So", "Cn"}:
        raise Refusal(CurrencyWhy.NOT_AN_EMOJI)
    return emoji
