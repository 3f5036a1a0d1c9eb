"""Hypothesis strategies that follow the definition of `Rules`."""

import msgspec.inspect
from hypothesis import strategies as st

from bot.game.rules import Rules


def _values(kind):
    match kind:
        case msgspec.inspect.LiteralType():
            return st.sampled_from(kind.values)
        case msgspec.inspect.IntType():
            return st.integers(kind.ge, kind.le)
    return st.booleans()


def rules(**fixed):
    options = {f.name: _values(f.type) for f in msgspec.inspect.type_info(Rules).fields}
    fixed = {"min_bet": 5, "max_bet": 5000} | fixed
    return st.builds(Rules, **options | {key: st.just(value) for key, value in fixed.items()})
