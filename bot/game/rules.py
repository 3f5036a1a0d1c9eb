"""Table options: their keys and values. The defaults are the `classic` preset."""

from collections.abc import Collection
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

MOST_SEATS = 7

BetLimit = Annotated[int, Meta(ge=1, le=1_000_000_000, extra={"unit": "chips"})]
Look = Literal["cards", "felt", "words"]
Seconds = Annotated[int, Meta(ge=5, le=300, extra={"unit": "seconds"})]


class Rules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table's options: the game that it deals, its limits and how it is run."""

    # The variants import this module, so their registry fills in the names.
    variant_names: ClassVar[Collection[str]] = ("blackjack",)

    variant: str = "blackjack"
    decks: Annotated[int, Meta(ge=1, le=8, extra={"unit": "decks"})] = 6
    hit_soft_17: bool = False
    blackjack_pays: Literal["3:2", "7:5", "6:5", "1:1", "2:1"] = "3:2"
    peek: bool = True
    double_on: Literal["any", "9-11", "10-11"] = "any"
    double_after_split: bool = True
    split_on: Literal["value", "rank"] = "value"
    max_hands: Annotated[int, Meta(ge=1, le=4, extra={"unit": "hands"})] = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: bool = True
    insurance: bool = True
    charlie: Literal[0, 5, 6, 7] = 0
    side_bets: bool = True
    penetration: Annotated[int, Meta(ge=0, le=85, extra={"unit": "percent"})] = 75
    turns: Literal["in-order", "together"] = "in-order"
    hints: Literal["off", "basic", "counting"] = "basic"
    seats: Annotated[int, Meta(ge=1, le=MOST_SEATS, extra={"unit": "seats"})] = MOST_SEATS
    solo: bool = True
    solo_public: bool = True
    solo_games: bool = True
    solo_shoe: bool = False
    look: Look = "cards"
    reveal: bool = True
    min_bet: BetLimit = 5  # Whole chips, unlike every other amount in the game.
    max_bet: BetLimit = 5_000
    bet_seconds: Seconds = 15
    turn_seconds: Seconds = 30

    def __post_init__(self) -> None:
        if self.variant not in self.variant_names:
            known = ", ".join(self.variant_names)
            raise ValueError(f"unknown variant {self.variant!r:.40}; this release deals {known}")
        if self.min_bet > self.max_bet:
            raise ValueError(f"min_bet {self.min_bet} is above max_bet {self.max_bet}")

    @property
    def blackjack_ratio(self) -> Fraction:
        return Fraction(self.blackjack_pays.replace(":", "/"))


CLASSIC = Rules()
OPTION_KEYS: tuple[str, ...] = Rules.__struct_fields__
GAME_KEYS = OPTION_KEYS[: OPTION_KEYS.index("turns")]  # The rest are about running the table.


def differences(old: Rules, new: Rules) -> dict[str, Any]:
    """The options that `new` sets differently, with their new values."""
    before = msgspec.structs.asdict(old)
    return {
        key: value for key, value in msgspec.structs.asdict(new).items() if value != before[key]
    }
