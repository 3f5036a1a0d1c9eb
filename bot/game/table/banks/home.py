"""The home game: a bank in which a player deals, from a stack of the game's own chips."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.game.chips import CHIP, Account, Chips, PlayerId, escrow, whole
from bot.game.people import Person
from bot.game.rules import MOST_SEATS, Rules
from bot.game.table.banks.house import House, Stacks
from bot.game.variants import variant_of
from bot.game.wagers import without_side_bets

HOME_RULES = Rules(decks=1, split_on="rank", max_hands=2, penetration=50)
MINIMUM: Chips = HOME_RULES.min_bet * CHIP
MOST_PRESENT = MOST_SEATS + 1  # The dealer takes no seat.
MOST_MEMBERS = 12  # Those who have left keep their place in the standings.
LEAST_STACK, USUAL_STACK, MOST_STACK = 200 * CHIP, 1_000 * CHIP, 1_000_000 * CHIP
USUAL_ROUNDS, MOST_ROUNDS = 20, 500
IDLE_SECONDS = 300
# How long a lobby keeps others from the channel: with only its host in it, and with more.
LONE_LOBBY_SECONDS, LOBBY_SECONDS = 120, 600
LOBBY_RENEWAL_SECONDS = 1200  # From one that never began, until another gets that time again.


class Terms(Struct, frozen=True):
    stack: Chips = USUAL_STACK
    rounds: int = USUAL_ROUNDS
    first_dealer: Person | None = None
    dealer_term: int | None = None
    rules: Rules = HOME_RULES
    natural_wins_deal: bool = True

    @property
    def worst_case(self) -> int:
        """The most that a dealer can lose on a bet, as a multiple of it."""
        return variant_of(self.rules).largest_win(self.rules)

    @property
    def least_stack(self) -> Chips:
        """It lets the first dealer cover a minimum bet from every seat."""
        return max(LEAST_STACK, MOST_SEATS * MINIMUM * self.worst_case)


class Member(Struct, frozen=True, omit_defaults=True):
    person: Person
    left: bool = False
    waiting: bool = False  # Has just joined, and gets a share of the cover once no bets are down.


class Ending(StrEnum):
    ROUNDS_PLAYED = "rounds_played"
    BY_HOST = "by_host"
    BY_ADMIN = "by_admin"
    IDLE = "idle"
    GAVE_WAY = "gave_way"
    CANNOT_GO_ON = "cannot_go_on"


class Stack(Struct, frozen=True, array_like=True):
    person: Person
    chips: Chips  # Staked or not.
    left: bool


class HomeView(Struct, frozen=True):
    series: int
    terms: Terms
    host: Person
    dealer: Person | None  # None in the lobby.
    played: int
    stacks: tuple[Stack, ...]
    ending: Ending | None

    def ranked(self) -> list[tuple[int, Stack]]:
        """Each with its place, which equal stacks share."""
        best_first = sorted(self.stacks, key=lambda stack: -stack.chips)
        return [(1 + sum(s.chips > each.chips for s in self.stacks), each) for each in best_first]

    def named(self) -> tuple[Person, ...]:
        return *(stack.person for stack in self.stacks), *filter(None, [self.terms.first_dealer])


class HomeGame(House, frozen=True, tag="home"):
    terms: Terms
    host: Person
    members: tuple[Member, ...] = ()  # Each sits to the left of the one before.
    dealing: Person | None = None  # None in the lobby.
    played: int = 0
    term_served: int = 0
    reserved: Chips = 0
    ending: Ending | None = None  # Takes effect when no round is live.

    def rules(self, configured: Rules) -> Rules:
        """Its own game, shown as the channel's is."""
        own = without_side_bets(self.terms.rules)
        return replace(own, look=configured.look, reveal=configured.reveal)

    def dealer(self) -> Person | None:
        return self.dealing

    def purse(self) -> Account:
        assert self.dealing
        return escrow(self.dealing.id)

    def set_aside(self) -> dict[PlayerId, Chips]:
        return {self.dealing.id: self.reserved} if self.dealing else {}

    def people(self) -> tuple[Person, ...]:
        return tuple(member.person for member in self.members)

    def named(self) -> tuple[Person, ...]:
        return *self.people(), *filter(None, [self.terms.first_dealer])

    def holds(self, player: PlayerId) -> bool:
        return any(member.person.id == player for member in self.present)

    def idle_seconds(self) -> int | None:
        return IDLE_SECONDS

    def takes_bets(self, *, live: bool) -> bool:
        return self.dealing is not None and not live

    def largest_bet(self, rules: Rules, stacks: Stacks) -> Chips:
        return self.covers(self.dealing, stacks) if self.dealing else MINIMUM

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if not member.left]

    @property
    def lobby_seconds(self) -> int:
        return LOBBY_SECONDS if len(self.present) > 1 else LONE_LOBBY_SECONDS

    def view(self, series: int, stacks: Stacks) -> HomeView:
        shown = tuple(Stack(m.person, stacks[m.person.id], m.left) for m in self.members)
        return HomeView(
            series, self.terms, self.host, self.dealing, self.played, shown, self.ending
        )

    def from_dealers_left(self) -> list[Person]:
        assert self.dealing
        people = self.people()
        at = [person.id for person in people].index(self.dealing.id)
        return [*people[at + 1 :], *people[:at]]

    def covers(self, dealer: Person, stacks: Stacks) -> Chips:
        """The largest bet that this dealer could take from every seat at once."""
        seats = sum(
            m.person.id != dealer.id and not m.waiting and stacks[m.person.id] >= MINIMUM
            for m in self.present
        )
        share = stacks.get(dealer.id, 0) // seats if seats else 0
        return min(whole(share // self.terms.worst_case), self.terms.rules.max_bet * CHIP)
