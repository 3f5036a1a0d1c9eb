"""Lists the options of `Rules` and `Economy`, and reads the values that admins type for them."""

import re
import unicodedata
from enum import Enum, auto
from fractions import Fraction
from typing import Annotated, NamedTuple, get_args, get_origin

from msgspec import Struct, structs

from bot.game.economy import Economy
from bot.game.parsing import currency
from bot.game.parsing.amounts import Exact, parse_amount
from bot.game.parsing.durations import SECONDS, parse_duration
from bot.game.refusals import AmbiguousAmount, Cause, Refusal
from bot.game.rules import Rules
from bot.game.variants import VARIANTS

Value = bool | int | str


class OptionWhy(Enum):
    """Reasons to refuse a change of options that need no further facts."""

    UNKNOWN_PRESET = auto()


class UnknownOption(Cause, frozen=True):
    """The name that was typed is not an option."""

    keys: tuple[str, ...]


class BadValue(Cause, frozen=True):
    """The option does not allow the value that was typed."""

    option: "Option"


class NotInThisGame(Cause, frozen=True):
    """The option does not apply to the variant that these rules deal."""

    key: str
    rules: Rules


class LimitsCross(Cause, frozen=True):
    """The minimum bet would be above the maximum."""

    low: int
    high: int


class LimitsCrossElsewhere(Cause, frozen=True):
    """The minimum bet would be above the maximum in another channel."""

    low: int
    high: int
    channel: int


class Option(NamedTuple):
    """One setting, with its default and the values that it allows."""

    key: str
    default: Value
    values: tuple[Value, ...] | range
    unit: str = ""

    @property
    def takes_text(self) -> bool:
        """Whether the value is the admins' own text, so that there are no `values` to list."""
        return self.key in _TEXT_READERS


_TEXT_READERS = {"currency_name": currency.parse_name, "currency_emoji": currency.parse_emoji}


def _options(settings: type[Struct]) -> dict[str, Option]:
    options = {}
    for field in structs.fields(settings):
        option = Option(field.name, field.default, get_args(field.type) or (True, False))
        if option.takes_text:
            option = option._replace(values=())
        elif get_origin(field.type) is Annotated:
            _, limits = get_args(field.type)
            values = range(limits.ge, limits.le + 1)
            option = option._replace(values=values, unit=limits.extra["unit"])
        options[field.name] = option
    return options


RULE_OPTIONS = _options(Rules)
RULE_OPTIONS["variant"] = RULE_OPTIONS["variant"]._replace(values=tuple(VARIANTS))
ECONOMY_OPTIONS = _options(Economy)

_YES = ("yes", "y", "on", "true", "1", "enable", "enabled", "allow", "allowed")
_NO = ("no", "n", "off", "false", "0", "disable", "disabled", "none", "never")


def fold(text: str) -> str:
    """Normalise text so that `6 to 5`, `6/5` and `6:5` match, as do `In order` and `in_order`."""
    plain = unicodedata.normalize("NFKC", text[:100]).casefold()
    plain = re.sub(r"(?<=\d)\s*(?:to|or|[-–/:])\s*(?=\d)", ":", plain)
    return re.sub(r"[\s_-]", "", plain)


def means_no(text: str) -> bool:
    return fold(text) in _NO


def parse_value(option: Option, text: str) -> Value:
    """The value that `text` names."""
    if option.takes_text:
        return _TEXT_READERS[option.key](text)
    names: dict[str, Value] = {}
    if isinstance(option.default, bool):
        names |= dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
    elif isinstance(option.values, tuple):
        names |= {fold(str(value)): value for value in option.values}
    for off in ("off", 0):
        if not isinstance(option.default, bool) and _allows(option, off):
            names |= dict.fromkeys(_NO, off)
    if fold(text) in names:
        return names[fold(text)]
    number = _read_number(option, text) if isinstance(option.values, range) else None
    if number is None or number.denominator != 1 or int(number) not in option.values:
        raise Refusal(BadValue(option))
    return int(number)


def _allows(option: Option, value: Value) -> bool:
    # Looking for text in a range would walk all of it.
    return type(value) is type(option.default) and value in option.values


def _read_number(option: Option, text: str) -> Fraction | None:
    if option.unit in SECONDS:
        unit = SECONDS[option.unit]
        seconds = parse_duration(text, longest=int(option.values[-1]) * unit)
        if seconds is not None:
            return seconds / unit
    if option.unit != "chips":
        noun = "%|percent" if option.unit == "percent" else f"{option.unit}?"
        text = re.sub(rf"(?:{noun})\s*$", "", text[:100], flags=re.IGNORECASE)
    try:
        amount = parse_amount(text)
    except Refusal as refusal:
        if isinstance(refusal.why, AmbiguousAmount):
            raise
        return None
    return amount.chips if isinstance(amount, Exact) else None
