"""Refusals of a change to the rules or the economy."""

from collections.abc import Iterable
from enum import Enum

from bot.game.parsing.currency import LONGEST_NAME, CurrencyWhy
from bot.game.parsing.options import (
    RULE_OPTIONS,
    BadValue,
    LimitsCross,
    LimitsCrossElsewhere,
    NotInThisGame,
    OptionWhy,
    UnknownOption,
)
from bot.game.refusals import (
    Cause,
)
from bot.game.variants import PRESETS
from bot.ui.words.language import _
from bot.ui.words.options import option_title, values_that_work
from bot.ui.words.text import (
    either,
    number,
)
from bot.ui.words.vocabulary import vocabulary_of


def explain(why: Enum | Cause) -> str | None:
    """The words for a refusal of a setting, or None for any other."""
    match why:
        case UnknownOption(keys):
            return _("I don't know that setting. Choose {keys}.").format(keys=_choices(keys))
        case OptionWhy.UNKNOWN_PRESET:
            return _("I don't know that preset. Choose {presets}.").format(
                presets=_choices(PRESETS)
            )
        case BadValue(option):
            return _("That value doesn't work for **{option}**. Use {values}.").format(
                option=option_title(option.key), values=values_that_work(option)
            )
        case CurrencyWhy.BAD_NAME:
            return _(
                "A currency's name needs a letter, and can have up to {most} characters. An emoji "
                "goes in `currency_emoji`."
            ).format(most=LONGEST_NAME)
        case CurrencyWhy.NAME_LOOKS_LIKE_A_NUMBER:
            return _("That name would look like part of the amount. Use a word, such as gems.")
        case CurrencyWhy.NOT_AN_EMOJI:
            return _("That isn't an emoji. Pick one from your keyboard, such as 💎.")
        case CurrencyWhy.NOT_THIS_SERVERS_EMOJI:
            return _(
                "This server has no such emoji that I can use. Choose one that everyone here may "
                "use, or pick a standard one from your keyboard, such as 💎."
            )
        case NotInThisGame(key, rules):
            return _(
                "`{key}` has no effect on {game}. To use it, change the game (`variant`) first."
            ).format(key=key, game=vocabulary_of(rules).game)
        case LimitsCross(low, high):
            most = int(RULE_OPTIONS["max_bet"].values[-1])
            return _(
                "The minimum bet ({low}) can't be above the maximum ({high}). Choose a `min_bet` "
                "from 1 to {high}, or first choose a `max_bet` from {low} to {most}."
            ).format(low=number(low), high=number(high), most=number(most))
        case LimitsCrossElsewhere(low, high, channel):
            return _(
                "In {channel}, the minimum bet ({low}) would be above the maximum ({high}). "
                "Change that channel's limits first."
            ).format(channel=f"<#{channel}>", low=number(low), high=number(high))
    return None


def _choices(names: Iterable[str]) -> str:
    return either(f"`{name}`" for name in names)
