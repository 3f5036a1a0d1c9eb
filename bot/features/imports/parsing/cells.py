"""Reads what one cell holds: a user id, an amount or a heading."""

import re
from fractions import Fraction

from bot.features.imports.parsing.rows import Problem
from bot.game.chips import PlayerId
from bot.game.parsing.amounts import LONGEST_AMOUNT, Exact, parse_amount
from bot.game.refusals import Refusal

# Patterns for `is_headed`.
BALANCE_HEADING = (
    r"^(currency|user|current)?"
    r"(balance|chips|total|networth|amount|coins|credits|money|points|cash|wallet|bank)$"
)
SERVER_HEADING = r"^(?!.*(user|member|player)).*(guild|server)"

_ID = re.compile(
    r"""(?:user ?|<@!?|'|=")?([1-9][0-9]{16,18})[>"]?|([1-9][0-9]{16,18})[.,]0+""", re.I
)
# How a spreadsheet shortens a long number.
_SHORTENED = re.compile(r"[0-9](?:[.,](?P<kept>[0-9]*))?e(?P<plus>\+?)(?P<power>[0-9]{1,2})", re.I)
_INFINITY = ("infinity", "inf", "∞")
_DASHES = str.maketrans("−–—", "---")
_MONEY_WORDS = r"r\$|us\$|usd|eur|gbp|brl|chf|coins?|credits?|points?"
# A word or a sign for the old bot's money. U+FFFD is what another encoding leaves of a sign.
_CURRENCY = re.compile(rf"{_MONEY_WORDS}|[^\w.,%+*?()<>~≈#-]", re.I)
_AROUND_DIGITS = re.compile(r"(\D*)(.*\d|)(\D*)", re.S)
_LIKE_A_NUMBER = re.compile(
    rf"(?!\d\d?\.\d\d?\.\d\d)\W*+(?:(?:{_MONEY_WORDS})\W*+)?"  # It is not a date.
    r"(?:\d[\d.,_'’\s\ufffd]*+(?:e[-+]?\d+)?\D*|infinity|inf)|\W*[-∞]\W*",
    re.I,
)
_DOUBTFUL = re.compile(r"\D*((?!0)\d{1,3}[.,]\d{3})\D*")
_SURE_OF_DECIMAL_MARK = {
    ".": re.compile(r"\.(\d\d?|\d{4,})(?![\d.,])|,\d{3}[,.]|(\d{4}|\b0)\.\d"),
    ",": re.compile(r",(\d\d?|\d{4,})(?![\d.,])|\.\d{3}[.,]|(\d{4}|\b0),\d"),
}


def is_headed(heading: str, pattern: str) -> bool:
    """Whether a heading matches, whatever its letter case, spaces and punctuation."""
    return bool(re.search(pattern, re.sub(r"[\W_]", "", heading.casefold())))


def read_id(text: str) -> PlayerId | Problem:
    """The user id in a cell, or the reason that it has none."""
    if match := _ID.fullmatch(text):
        player = int(match[1] or match[2])
        return player if player < 2**63 else Problem.NO_ID
    return Problem.ROUNDED_ID if is_meant_as_id(text) else Problem.NO_ID


def is_meant_as_id(text: str) -> bool:
    """Whether a cell holds an id, even one that a spreadsheet has ruined."""
    if len(text) < 17 and "e" not in text.lower():  # This settles most cells quickly.
        return False
    if shortened := _SHORTENED.fullmatch(text):
        return int(shortened["power"]) >= 16
    return bool(_ID.fullmatch(text))


def is_meant_as_number(text: str) -> bool:
    """Whether a cell holds an amount, even one that cannot be read, such as `5 million`."""
    return bool(_LIKE_A_NUMBER.fullmatch(text))


def doubtful_digits(text: str) -> str | None:
    """The digits of an amount such as `$1.500`, whose mark could be for thousands or decimals."""
    match = _DOUBTFUL.fullmatch(text)
    return match[1] if match else None


def decimal_marks_shown(text: str) -> list[str]:
    """The decimal mark that an amount proves, as `7,5` and `1.000.000` both prove the comma."""
    return [mark for mark, pattern in _SURE_OF_DECIMAL_MARK.items() if pattern.search(text)]


def read_chips(text: str, decimal_mark: str) -> Fraction | int | Problem:
    """Read an amount in chips. `decimal_mark` matters only if its digits are doubtful."""
    if len(text) > LONGEST_AMOUNT:  # It may have been cut short.
        return Problem.NOT_A_NUMBER
    if text.isascii() and text.isdigit():  # Nearly all are.
        return int(text)
    short = _SHORTENED.fullmatch(text)
    if short and short["plus"] and len(short["kept"] or "") < int(short["power"]):
        return Problem.ROUNDED_BALANCE
    if text.casefold() in _INFINITY:
        return Problem.TOO_LARGE
    parts = _AROUND_DIGITS.fullmatch(text.translate(_DASHES))
    assert parts
    before, digits, after = _CURRENCY.sub("", parts[1]), parts[2], _CURRENCY.sub("", parts[3])
    if not digits:
        return 0 if before == "-" else Problem.NOT_A_NUMBER  # Accountants write 0 as a dash,
    if (before, after) in (("(", ")"), ("", "-")):  # a debt as (5) or 5-,
        before, after = "-", ""
    elif after in (",-", ".-"):  # and a whole amount as 5,-.
        after = ""
    if doubtful_digits(digits):
        digits = f"{digits}0" if decimal_mark in digits else digits[:-4] + digits[-3:]
    try:
        amount = parse_amount(before + digits.replace("\ufffd", " ") + after)
    except Refusal:
        return Problem.NOT_A_NUMBER
    return amount.chips if isinstance(amount, Exact) else Problem.NOT_A_NUMBER
