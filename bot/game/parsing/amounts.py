"""Reads amounts of chips the way people type them."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from bot.game.chips import CHIP, Chips, whole
from bot.game.refusals import (
    AboveMaximum,
    AmbiguousAmount,
    BelowMinimum,
    Broke,
    OverBalance,
    Refusal,
    Why,
)

LONGEST_AMOUNT = 40


@dataclass(frozen=True)
class Exact:
    """An amount typed as a number. It is in chips, not hundredths."""

    chips: Fraction


@dataclass(frozen=True)
class BalanceShare:
    """An amount typed as a percentage of the balance."""

    of_balance: Fraction


class Word(Enum):
    """An amount typed as a word, such as `min`, `half` or `all`."""

    LEAST = auto()
    HALF = auto()
    MOST = auto()


Amount = Exact | BalanceShare | Word

_WORDS = {
    "min": Word.LEAST,
    "minimum": Word.LEAST,
    "half": Word.HALF,
    "all": Word.MOST,
    "allin": Word.MOST,
    "max": Word.MOST,
    "maximum": Word.MOST,
}
_MULTIPLIERS = {"": 1, "k": 10**3, "kk": 10**6, "m": 10**6, "b": 10**9}
_AMOUNT = re.compile(
    r"(?P<sign>[-+−]?) ?(?:r?\$|[€£])? ?(?P<digits>[.,]?\d(?:[\d.,_'’ ]*\d)?)"
    r"(?:e(?P<exponent>[-+]?\d\d?)| ?(?P<unit>kk|[kmb%]))? ?(?:chips?|coins?|[$€£])?"
)
# Thousands in threes, or in India's twos and a three; then a decimal mark that differs.
_NUMBER = re.compile(
    r"(?P<whole>(?!0)\d{1,3}(?P<group>[.,_'’ ])(?:\d{2,3}(?P=group))*\d{3}|\d*)"
    r"(?:(?!(?P=group))[.,](?P<fraction>\d+))?"
)
_ONE_MARK_THEN_THREE_DIGITS = re.compile(r"(?!0)\d{1,3}([.,])\d{3}")


def exactly(amount: Chips) -> Exact:
    """The `Exact` amount for so many hundredths of a chip."""
    return Exact(Fraction(amount, CHIP))


def parse_amount(text: str) -> Amount:
    """Read an amount such as `250`, `1.5k`, `10%` or `all`. Unclear text is refused."""
    # Normalising would turn "10²" into 102.
    if len(text) > LONGEST_AMOUNT or any(unicodedata.category(c) == "No" for c in text):
        raise Refusal(Why.NOT_AN_AMOUNT)
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    plain = " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
    plain = plain.lstrip("¡").rstrip("!. ")  # An amount may be typed as a sentence: "All in!"
    if word := _WORDS.get(re.sub("[-_ ]", "", plain)):
        return word
    if not (match := _AMOUNT.fullmatch(plain)):
        raise Refusal(Why.NOT_AN_AMOUNT)
    unit = match["unit"] or ""
    number = _read_number(match["digits"], unit, has_exponent=bool(match["exponent"]))
    number *= Fraction(10) ** int(match["exponent"] or 0)
    if match["sign"] not in ("", "+"):
        number = -number
    if unit == "%":
        return BalanceShare(number / 100)
    return Exact(number * _MULTIPLIERS[unit])


def _read_number(digits: str, unit: str, *, has_exponent: bool) -> Fraction:
    if lone_mark := _ONE_MARK_THEN_THREE_DIGITS.fullmatch(digits):
        is_point = lone_mark[1] == "."
        # Nobody means thousands in "12,500%", "1,500e3" or "2.011k".
        if unit == "%" or has_exponent or (unit and is_point):
            return Fraction(digits.replace(",", "."))
        # A bare "1,000" is a thousand; "1.000" and "1,250k" depend on where the writer lives.
        if unit or is_point:
            raise Refusal(_both_readings(int(digits.replace(lone_mark[1], "")), unit))
    if not (match := _NUMBER.fullmatch(digits)):
        raise Refusal(Why.NOT_AN_AMOUNT)
    fraction = match["fraction"] or ""
    return Fraction(int(re.sub(r"\D", "", match["whole"]) + fraction), 10 ** len(fraction))


def _both_readings(thousandths: int, unit: str) -> AmbiguousAmount:
    large = thousandths * _MULTIPLIERS[unit]
    small, fraction = divmod(large, 1000)
    return AmbiguousAmount(None if fraction else str(small), str(large))


def parse_number(text: str) -> Amount:
    """Read an amount where there is no balance, so a refusal must not suggest `half` or `all`."""
    try:
        return parse_amount(text)
    except Refusal as refusal:
        raise Refusal(Why.NUMBER_NEEDED) if refusal.why is Why.NOT_AN_AMOUNT else refusal from None


def resolve(
    amount: Amount, *, balance: Chips, minimum: Chips, maximum: Chips, hands: int = 1
) -> Chips:
    """The whole chips that `amount` stands for, or a refusal naming the limit it breaks.

    With several `hands`, the result and `minimum` are for each hand, while `balance` and `maximum`
    are for all of them. A part of the balance is shared among them.
    """
    match amount:
        case Exact(chips):
            if chips.denominator != 1 and chips > 0:
                raise Refusal(Why.NOT_WHOLE)
            wanted = int(chips * CHIP)
        case Word.LEAST:
            wanted = minimum
        case _:
            wanted = whole(min(_part_of(balance, amount), maximum) // hands)
    if wanted * hands > maximum:
        raise Refusal(AboveMaximum(maximum))
    if balance < minimum:
        raise Refusal(Broke(balance, minimum))
    if wanted < minimum:
        raise Refusal(BelowMinimum(minimum))
    if wanted * hands > balance:
        raise Refusal(OverBalance(balance))
    return wanted


def resolve_number(amount: Amount, *, minimum: Chips, maximum: Chips) -> Chips:
    """Resolve an amount of new chips. It must be a number, as there is no balance to refer to."""
    if not isinstance(amount, Exact):
        raise Refusal(Why.NUMBER_NEEDED)
    return resolve(amount, balance=maximum, minimum=minimum, maximum=maximum)


def resolve_exactly(amount: Amount, *, balance: Chips) -> Chips:
    """Resolve an amount to the hundredth, so that `all` leaves nothing. No limit is checked."""
    match amount:
        case Exact(chips):
            if (chips * CHIP).denominator != 1:
                raise Refusal(Why.TOO_PRECISE)
            return int(chips * CHIP)
        case BalanceShare(share):
            return int(balance * share)
    return {Word.LEAST: 1, Word.HALF: balance // 2, Word.MOST: balance}[amount]


def resolve_insurance(amount: Amount, *, balance: Chips, maximum: Chips) -> Chips:
    """The insurance that `amount` asks for, which may be a fraction of a chip."""
    match amount:
        case Exact():
            return resolve_exactly(amount, balance=balance)
        case BalanceShare():
            return min(_part_of(balance, amount), maximum)
        case Word.LEAST:
            return 1
        case _:
            # With an empty wallet this is one hundredth, refused as more than they have.
            return max(1, min(balance, maximum))


def _part_of(balance: Chips, amount: BalanceShare | Word) -> Chips:
    if isinstance(amount, Word):
        return whole(balance // 2 if amount is Word.HALF else balance)
    if amount.of_balance > 1:
        raise Refusal(OverBalance(balance))
    return whole(int(balance * amount.of_balance))
