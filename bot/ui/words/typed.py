"""Turns what people type in their own language into the English that the parsers read."""

import re
import unicodedata

from bot.game.parsing.amounts import Amount, parse_amount, parse_number
from bot.ui.words.language import Phrase, currency, once_a_language
from bot.ui.words.text import punctuation

LONGEST = 200  # Longer than any parser's own limit.
_WORDS = (
    # Translators: A message whose context begins with "typed" lists all that may be typed for that,
    # with commas between. Letter case and accents are ignored, and the English always works too.
    Phrase("all", "typed for every chip"),
    Phrase("half", "typed for half the chips"),
    Phrase("min", "typed for the least allowed"),
    Phrase("max", "typed for the most allowed"),
    Phrase("chips", "typed after an amount"),
    Phrase("k", "typed for thousands"),
    Phrase("m", "typed for millions"),
    Phrase("yes", "typed to switch on"),
    Phrase("no", "typed to switch off"),
    Phrase("default", "typed to reset a setting"),
    Phrase("seconds", "typed unit"),
    Phrase("minutes", "typed unit"),
    Phrase("hours", "typed unit"),
    Phrase("days", "typed unit"),
    Phrase("weeks", "typed unit"),
    Phrase("months", "typed unit"),
    Phrase("years", "typed unit"),
    Phrase("decks", "typed unit"),
    Phrase("hands", "typed unit"),
    Phrase("seats", "typed unit"),
    Phrase("percent", "typed unit"),
)
_LETTER = r"[^\W\d_]"


def read_amount(text: str) -> Amount:
    """Read a number of chips, or a share such as `half`, typed in the current language."""
    return parse_amount(in_english(without_currency(text)))


def read_number(text: str) -> Amount:
    """Read a typed amount where there is no balance, so a refusal asks for a plain number."""
    return parse_number(in_english(without_currency(text)))


def in_english(text: str) -> str:
    """Rewrite typed words and number marks from the current language into English.

    A German's `1.100` becomes `1,100`, and their `1,100` is as ambiguous as `1.100` is in English.
    """
    own = punctuation()
    english = {own.thousands: ",", own.decimal: "."}
    text = text[:LONGEST].strip()  # In French, a leading no-break space would read as a mark.
    text = re.sub(r"\D(?=\d)", lambda mark: english.get(mark[0], mark[0]), text)
    if not (synonyms := _synonyms()):
        return text
    words = "|".join(map(re.escape, sorted(synonyms, key=len, reverse=True)))
    whole_word = rf"(?<!{_LETTER})({words})\.?(?!{_LETTER})"
    return re.sub(whole_word, lambda word: synonyms[word[1]], _bare(text))


def without_currency(text: str) -> str:
    """Drop the currency's emoji and name from an amount, so that "💎 100 gems" reads as 100."""
    (name, emoji), text = currency(), text[:LONGEST]
    if emoji:
        text = text.replace(emoji, "")
    if name:
        # People type "1 gem" for "gems". A shorter stem could be the "b" of a billion.
        stem = re.sub(r"(?i)(?<=...)s$", "", name)
        text = re.sub(rf"(?i)(\d\S*?)\s*{re.escape(stem)}s?\s*$", r"\1", text)
    return text


@once_a_language
def _synonyms() -> dict[str, str]:
    return {
        own: word.message
        for word in _WORDS
        for each in str(word).split(",")
        if (own := _bare(each).rstrip(".")) != word.message
    }


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
