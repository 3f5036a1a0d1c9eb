"""Hypothesis strategies that follow the definition of `Rules`."""

from hypothesis import strategies as st

from bot.game.parsing.options import RULE_OPTIONS
from bot.game.rules import Rules


def rules(**fixed):
    values = {key: option.values for key, option in RULE_OPTIONS.items()}
    values |= {key: [value] for key, value in ({"min_bet": 5, "max_bet": 5000} | fixed).items()}
    return st.builds(Rules, **{key: st.sampled_from(each) for key, each in values.items()})
