"""Numbers, names and times, written for a Discord message."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.game.chips import CHIP, Chips

TEXT_LIMIT = 4000

_MARKUP = re.compile(r"[\\*_~`|<>#@:\[\]()\-]|(?<=\w)\.(?=\w)")
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def chips(amount: Chips) -> str:
    whole, hundredths = divmod(abs(amount), CHIP)
    sign = "−" if amount < 0 else ""
    return f"{sign}{whole:,}.{hundredths:02}" if hundredths else f"{sign}{whole:,}"


def signed(amount: Chips) -> str:
    return f"+{chips(amount)}" if amount > 0 else chips(amount)


@lru_cache(maxsize=4096)
def verbatim(text: str, longest: int | None = None) -> str:
    """Someone's own text, shown as typed: no formatting, link or mention, and no reordering."""
    text = " ".join(_DIRECTION_CONTROLS.sub("", text).split()) or "?"
    if longest and len(text) > longest:
        text = text[: longest - 1] + "…"
    escaped = _MARKUP.sub(r"\\\g<0>", text)
    if not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text):
        return f"\u2068{escaped}\u2069"
    return escaped


def relative_time(moment: float) -> str:
    """Discord shows this as "in 20 seconds" or "2 hours ago", in the reader's language."""
    return f"<t:{int(moment)}:R>"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Iterable[str], last_word: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {last_word} {last}" if most else last


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def channels(ids: Sequence[int], last_word: str = "and") -> str:
    mentions = [f"<#{channel_id}>" for channel_id in ids[:20]]
    return listed([*mentions, f"{len(ids) - 20} more"] if len(ids) > 20 else mentions, last_word)


def length(text: str) -> int:
    """In UTF-16 units: Discord does not say how it counts, and this is the stricter way."""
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
