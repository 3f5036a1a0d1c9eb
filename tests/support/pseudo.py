"""A pseudo-language in Cyrillic letters. Any Latin letter has missed the catalogue."""

import re
import string

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot.game.parsing.options import ECONOMY_OPTIONS, RULE_OPTIONS
from bot.game.variants import PRESETS
from bot.ui.words.extract import TEMPLATE

LOCALE = "de"

_CYRILLIC = {ord(letter): ord(letter) - ord("A") + 0x410 for letter in string.ascii_letters}
_OPTIONS = RULE_OPTIONS | ECONOMY_OPTIONS
_TYPED = [
    *_OPTIONS,
    *PRESETS,
    *(value for o in _OPTIONS.values() if isinstance(o.values, tuple) for value in o.values),
]
_KEY = "|".join(map(str, _TYPED))
_IN_NO_LANGUAGE = re.compile(
    "|".join(
        (
            r"\b(Alice|Bob|Carol|Ada|Player \d|Lucky7)\b",  # The tests' own names, and a seed.
            r"^English$",  # A language is named in itself.
            rf"`({_KEY})`|\(({_KEY})\)|^({'|'.join(PRESETS)})$",
            r"https://discord\.com/channels/[\d/]+",
            r"(hit|stand|double|split|surrender|insurance)( 0)?`\)",  # A command, as it is typed.
            r"round-[\d-]+\.jsonl|blackjack-rounds\.jsonl",  # The names of downloads.
            r"\b[1-3][a-d]\b",  # The label of a split hand, when a player has several.
            r"<t:\d+:[RfFDt]>",
            r"[AJQK][♠♥♦♣]",
            r"^[HSDPRFTB][spt]?\d?$|^\*\*[HSDPRFTB][spt]?\*\*",  # A chart's letters.
            r"\b([0-9a-f]{8}|[0-9a-f]{10}|[0-9a-f]{64})\b",  # Error ids and commitments.
            r"\buser \d+",
            r"^[a-z._-]+: [\w.]+$",  # A line of the full test's report, which is for a bug report.
            r"\b(Africa|America|Asia|Australia|Europe|Pacific)/[\w/]+|\bUTC\b",  # Time zones.
        )
    )
)


def pseudo(text):
    parts = re.split(r"({\w+})", text)
    return "".join(part if part.startswith("{") else part.translate(_CYRILLIC) for part in parts)


def write_catalogue(folder):
    catalogue = Catalog(LOCALE, fuzzy=False)
    with TEMPLATE.open("rb") as file:
        for message in filter(lambda message: message.id, read_po(file)):
            text = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
            catalogue.add(message.id, text, context=message.context)
    with (folder / f"{LOCALE}.po").open("wb") as file:
        write_po(file, catalogue)


def escapes(texts):
    """The lines that hold a letter which no translator could change."""
    lines = {line for text in texts for line in text.splitlines()}
    return sorted(line for line in lines if re.search("[A-Za-z]", _IN_NO_LANGUAGE.sub("", line)))


def readable(payload):
    """Every text that Discord would show of a message, a form or a list of suggestions."""
    if isinstance(payload, list):
        for each in payload:
            yield from readable(each)
    elif isinstance(payload, dict):
        yield from (choice["name"] for choice in payload.get("choices", []))
        for key, value in payload.items():
            if key in ("content", "label", "placeholder", "description", "title") and value:
                yield value
            else:
                yield from readable(value)
