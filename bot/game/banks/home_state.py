"""The parts of a home game: its terms, its members, and how it is shown."""

from enum import StrEnum

from msgspec import Struct

from bot.game.chips import CHIP, Chips
from bot.game.people import Person
from bot.game.rules import MOST_SEATS, Rules

HOME_RULES = Rules(decks=1, split_on="rank", max_hands=2, penetration=50)
MOST_PRESENT = MOST_SEATS + 1  # The dealer takes no seat.
MOST_MEMBERS = 12  # Those who have left keep their place in the standings.
# The least lets the first dealer cover a minimum bet from every seat.
LEAST_STACK, USUAL_STACK, MOST_STACK = 200 * CHIP, 1_000 * CHIP, 1_000_000 * CHIP
USUAL_ROUNDS, MOST_ROUNDS = 20, 500
IDLE_SECONDS = 300


class Terms(Struct, frozen=True):
    stack: Chips = USUAL_STACK
    rounds: int = USUAL_ROUNDS
    first_dealer: Person | None = None
    dealer_term: int | None = None


class Member(Struct, frozen=True, omit_defaults=True):
    person: Person
    left: bool = False
    waiting: bool = False  # Has just joined, and gets a share of the cover once no bets are down.


class Ending(StrEnum):
    ROUNDS_PLAYED = "rounds_played"
    BY_HOST = "by_host"
    BY_ADMIN = "by_admin"
    IDLE = "idle"
    CANNOT_GO_ON = "cannot_go_on"


class Stack(Struct, frozen=True, array_like=True):
    person: Person
    chips: Chips  # Staked or not.
    left: bool


class HomeView(Struct, frozen=True):
    number: int
    terms: Terms
    host: Person
    dealer: Person | None  # None in the lobby.
    played: int
    stacks: tuple[Stack, ...]
    ending: Ending | None
