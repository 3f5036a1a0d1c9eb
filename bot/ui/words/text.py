"""Numbers, names and times, written for a Discord message."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.game.chips import CHIP, Chips
from bot.ui.words.language import _, language_of, ngettext, once_a_language, pgettext, speaking

TEXT_LIMIT = 4000
MOST_CHANNELS = 20

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MARKUP = re.compile(r"[\\*_~`|<>#@:\[\]()\-]|(?<=\w)\.(?=\w)")
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Letters and signs that are invisible.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


class Punctuation(NamedTuple):
    """The marks that a language uses in numbers."""

    thousands: str
    decimal: str


@once_a_language
def punctuation() -> Punctuation:
    return Punctuation(
        # Translators: As in 1,000. For a space, use a no-break one.
        pgettext("between thousands", ","),
        # Translators: As in 7.50.
        pgettext("decimal mark", "."),
    )


@once_a_language
def _from_english() -> dict[int, str]:
    own = punctuation()
    return {} if own == (",", ".") else {ord(","): own.thousands, ord("."): own.decimal}


def _local(english: str) -> str:
    return english.translate(table) if (table := _from_english()) else english


def number(count: int) -> str:
    """A whole number with the current language's thousands mark."""
    return _local(f"{count:,}")


def decimal(value: float, places: int) -> str:
    return _local(f"{value:,.{places}f}")


def percent(share: float, places: int = 0) -> str:
    return _("{number}%").format(number=decimal(100 * share, places))


def chips(amount: Chips) -> str:
    """An amount of chips as text, with decimals only if it is not whole."""
    if 0 <= amount < 1000 * CHIP and not amount % CHIP:  # A fast path: a table shows dozens.
        return str(amount // CHIP)
    whole, hundredths = divmod(abs(amount), CHIP)
    sign = "−" if amount < 0 else ""
    return _local(f"{sign}{whole:,}.{hundredths:02}" if hundredths else f"{sign}{whole:,}")


def signed(amount: Chips) -> str:
    """An amount of chips as text, with a plus sign for a gain."""
    return f"+{chips(amount)}" if amount > 0 else chips(amount)


def chip_count(amount: Chips) -> int:
    """The count that picks an amount's plural. gettext has no fractions, so those read as 2."""
    whole, hundredths = divmod(abs(amount), CHIP)
    return 2 if hundredths else whole


@lru_cache(maxsize=4096)
def likeness(text: str) -> str:
    """A key that is the same for texts that look alike, and empty for an invisible text."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in plain if unicodedata.category(c)[0] not in "CMZ" and c not in _BLANKS)


@lru_cache(maxsize=4096)
def verbatim(text: str, longest: int | None = None) -> str:
    """Escape a user's text to show as typed, with no formatting, link, mention or reordering."""
    text = " ".join(_DIRECTION_CONTROLS.sub("", text).split()) if likeness(text) else "?"
    if longest and len(text) > longest:
        text = text[: longest - 1] + "…"
    escaped = _MARKUP.sub(r"\\\g<0>", text)
    if not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text):
        return f"\u2068{escaped}\u2069"
    return escaped


def language_name(locale: str) -> str:
    """A language's name in that language."""
    with speaking(language_of(locale)):
        # Translators: The name of your language, in it.
        return pgettext("this language", "English")


def relative_time(moment: float) -> str:
    """A timestamp that Discord shows as "in 20 seconds" or "2 hours ago", in any language."""
    return f"<t:{int(moment)}:R>"


def bold(text: str) -> str:
    return f"**{text}**"


def labelled(label: object, value: object) -> str:
    """A label and its value, as in "Decks: 6"."""
    # Translators: Only the colon may change. French puts a no-break space before it.
    return _("{label}: {value}").format(label=label, value=value)


def listed(items: Iterable[str]) -> str:
    """Join items as "A, B and C". There must be at least one."""
    *most, last = items
    # Translators: The end of a list, as in "Ann, Bo and Cy".
    return _("{most} and {last}").format(most=", ".join(most), last=last) if most else last


def either(items: Iterable[str]) -> str:
    """Join items as "A, B or C". There must be at least one."""
    *most, last = items
    # Translators: The end of a list, as in "Hit, Stand or Double".
    return _("{most} or {last}").format(most=", ".join(most), last=last) if most else last


def sentences(*parts: str | None) -> str:
    """Join the parts that are not empty with spaces."""
    return " ".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    """Join the parts that are not empty with line breaks."""
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    """Join the parts that are not empty with middle dots."""
    return " · ".join(filter(None, parts))


def mentions(players: Iterable[int]) -> str:
    return " ".join(f"<@{player}>" for player in players)


def medal(rank: int) -> str:
    """A medal for the first three ranks, and the number for any other."""
    return _MEDALS.get(rank, f"`{number(rank)}`")


def channels(ids: Sequence[int]) -> list[str]:
    """Mentions of channels for a list. Those past `MOST_CHANNELS` are only counted."""
    mentions = [f"<#{channel_id}>" for channel_id in ids[:MOST_CHANNELS]]
    if rest := len(ids[MOST_CHANNELS:]):
        # Translators: The last item in a long list.
        mentions.append(ngettext("{count} more", "{count} more", rest).format(count=number(rest)))
    return mentions


def length(text: str) -> int:
    """A text's length in UTF-16 units.

    Discord does not say how it counts, and this is the stricter way.
    """
    return len(text.encode("utf-16-le")) // 2


def fitting(rows: Iterable[str], room: int = TEXT_LIMIT - 400) -> list[str]:
    """As many of the first rows as one message can hold, with a little left for a heading."""
    kept = []
    for row in rows:
        room -= length(row) + 1
        if room < 0:
            break
        kept.append(row)
    return kept
