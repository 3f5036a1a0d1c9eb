"""Reads lengths of time the way people type them."""

import re
import unicodedata
from fractions import Fraction

SECONDS = {
    "seconds": 1,
    "minutes": 60,
    "hours": 3600,
    "days": 86_400,
    "weeks": 7 * 86_400,
    "months": 30 * 86_400,
    "years": 365 * 86_400,
}
_ABBREVIATIONS = {"secs": "seconds", "mins": "minutes", "hr": "hours", "hrs": "hours"}
_PART = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?) ?([a-z]+),? ?")


def parse_duration(text: str, longest: int) -> Fraction | None:
    """The seconds in text such as `30s` or `1 day 12h`, or None if it cannot be read for certain.

    `m` means minutes only if a month would be longer than `longest` seconds.
    """
    plain = " ".join(unicodedata.normalize("NFKC", text[:100]).casefold().split())
    if not plain or _PART.sub("", plain):
        return None
    total = Fraction(0)
    for number, written in _PART.findall(plain):
        units = [unit for unit in SECONDS if unit.startswith(_ABBREVIATIONS.get(written, written))]
        if len(units) > 1:
            units = [unit for unit in units if SECONDS[unit] <= longest]
        if len(units) != 1:
            return None
        total += Fraction(number.replace(",", ".")) * SECONDS[units[0]]
    return total
