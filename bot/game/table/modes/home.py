"""The home game, in which a player deals from a stack of the game's own chips."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace

from bot.game.chips import CHIP, Account, Chips, PlayerId, Reason, escrow, whole
from bot.game.hand import Kind
from bot.game.people import NOBODY, Person
from bot.game.refusals import LobbyOpen, Refusal, Why
from bot.game.round import Phase
from bot.game.rules import MOST_SEATS, Rules
from bot.game.table.modes.house import Banker, House, Stacks
from bot.game.table.notices import News
from bot.game.table.parts import Dealt
from bot.game.variants import variant_of
from bot.game.view import view_round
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
# After a lobby that never started, a new lobby gets its full time only this much later.
LOBBY_RENEWAL_SECONDS = 1200


class Terms(Struct, frozen=True):
    """The settings that a host chooses for a home game."""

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
        """The smallest stack allowed, which lets the dealer cover a minimum bet from each seat."""
        return max(LEAST_STACK, MOST_SEATS * MINIMUM * self.worst_case)


class Member(Struct, frozen=True, omit_defaults=True):
    """Someone who has joined a home game, even if they have since left."""

    person: Person
    left: bool = False
    waiting: bool = False  # Has just joined, and gets a share of the cover once no bets are down.


class Ending(StrEnum):
    """Why a home game ended."""

    ROUNDS_PLAYED = "rounds_played"
    BY_HOST = "by_host"
    BY_ADMIN = "by_admin"
    IDLE = "idle"
    GAVE_WAY = "gave_way"
    CANNOT_GO_ON = "cannot_go_on"


class Stack(Struct, frozen=True, array_like=True):
    """One member's chips, as the standings show them."""

    person: Person
    chips: Chips  # Staked or not.
    left: bool


class HomeView(Struct, frozen=True):
    """A home game as everyone sees it, while it runs or in its final standings."""

    series: int
    terms: Terms
    host: Person
    dealer: Person | None  # None in the lobby.
    played: int
    stacks: tuple[Stack, ...]
    ending: Ending | None

    def ranked(self) -> list[tuple[int, Stack]]:
        """The stacks with their places, largest first. Equal stacks share a place."""
        best_first = sorted(self.stacks, key=lambda stack: -stack.chips)
        return [(1 + sum(s.chips > each.chips for s in self.stacks), each) for each in best_first]

    def named(self) -> tuple[Person, ...]:
        """Everyone whose name the view holds."""
        return *(stack.person for stack in self.stacks), *filter(None, [self.terms.first_dealer])


class HomeGame(House, frozen=True, tag="home"):
    """The bank of a home game: its terms, its members and who deals."""

    terms: Terms
    host: Person
    members: tuple[Member, ...] = ()  # Each sits to the left of the one before.
    dealing: Person | None = None  # None in the lobby.
    played: int = 0
    term_served: int = 0
    reserved: Chips = 0
    ending: Ending | None = None  # Takes effect when no round is live.

    def rules(self, configured: Rules) -> Rules:
        """The home game's own rules, with the channel's display options and no side bets."""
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

    def maximum_bet(self, rules: Rules, stacks: Stacks) -> Chips:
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
        """The other members in seat order, starting on the dealer's left."""
        assert self.dealing
        people = self.people()
        at = [person.id for person in people].index(self.dealing.id)
        return [*people[at + 1 :], *people[:at]]

    def covers(self, dealer: Person, stacks: Stacks) -> Chips:
        """The maximum bet that this dealer could take from every seat at once."""
        seats = sum(
            m.person.id != dealer.id and not m.waiting and stacks[m.person.id] >= MINIMUM
            for m in self.present
        )
        share = stacks.get(dealer.id, 0) // seats if seats else 0
        return min(whole(share // self.terms.worst_case), self.terms.rules.max_bet * CHIP)


class GameChanges(TypedDict, total=False):
    """The fields of `HomeGame` that `HomeBanker.change` may set."""

    host: Person
    members: tuple[Member, ...]
    dealing: Person | None
    played: int
    term_served: int
    reserved: Chips
    ending: Ending | None


class HomeBanker(Banker):
    """Runs a home game: it sets the dealer's cover aside, passes the deal, and ends the game."""

    @property
    def game(self) -> HomeGame:
        """The table's home game. The command is refused if there is none."""
        if not isinstance(self.draft.table.bank, HomeGame):
            raise Refusal(Why.NO_HOME_GAME)
        return self.draft.table.bank

    def change(self, **changes: Unpack[GameChanges]) -> None:
        self.draft.change(bank=replace(self.game, **changes))

    def seat_for_the_next_round(self, person: Person) -> bool:
        """Promise a seat in the next round to a member who missed this one, and say if it did.

        Without a seat, the others' bets could start the next deal before theirs arrives.
        """
        game, table = self.game, self.draft.table
        is_a_bettor = game.dealing and game.holds(person.id) and game.dealing.id != person.id
        is_out = table.live and not table.player(person.id)
        if not (is_a_bettor and is_out and self.draft.balance(person.id) >= MINIMUM):
            return False
        members = (
            replace(m, waiting=True) if m.person.id == person.id else m for m in game.members
        )
        self.change(members=tuple(members))
        return True

    def before_bet(self, person: Person) -> None:
        game, table = self.game, self.draft.table
        member = next((m for m in game.present if m.person.id == person.id), None)
        if not (member or game.dealing):
            raise Refusal(LobbyOpen(table.lobby_at + game.lobby_seconds))
        if not member:
            raise Refusal(Why.NOT_IN_THE_GAME)
        if not game.dealing:
            raise Refusal(Why.NOT_STARTED)
        if table.live:
            raise Refusal(Why.NEXT_DEALER_UNKNOWN)
        if game.dealing.id == person.id:
            raise Refusal(Why.DEALER_CANNOT_BET)
        if member.waiting:
            raise Refusal(Why.IN_FROM_NEXT_ROUND)
        if table.stacks(self.draft.funds)[person.id] < MINIMUM:
            raise Refusal(Why.OUT_OF_THE_GAME)

    def before_deal(self) -> None:
        self._cover_the_bets()
        order = [person.id for person in self.game.from_dealers_left()]
        seated = sorted(self.draft.table.players, key=lambda player: order.index(player.id))
        self.draft.change(players=tuple(seated))

    def after_round(self, dealt: Dealt) -> None:
        self.change(reserved=self.game.reserved - sum(dealt.nets))
        self._set_aside(0)
        if dealt.round.phase is Phase.VOID:
            return
        self.change(played=self.game.played + 1, term_served=self.game.term_served + 1)
        game = self.game
        if game.played == game.terms.rounds:
            self.change(ending=game.ending or Ending.ROUNDS_PLAYED)
        elif game.ending or self._pass_to_a_natural(dealt):
            return
        elif game.terms.dealer_term and game.term_served >= game.terms.dealer_term:
            self._pass_deal(News.DEAL_TERM_OVER, self._next_dealers())

    def after_leaving(self, player: PlayerId) -> None:
        members = (replace(m, left=True) if m.person.id == player else m for m in self.game.members)
        self.change(members=tuple(members))
        game = self.game
        if player == game.host.id and game.present and not game.ending:
            self.change(host=game.present[0].person)
            self.draft.announce(News.NEW_HOST, game.present[0].person)
        if game.dealing and player == game.dealing.id:
            self.draft.refund_bets()

    def after_step(self) -> None:
        """Between rounds, see that the game has a dealer and someone to bet, or end it."""
        draft = self.draft
        if draft.table.live:
            return
        self._cover_the_bets()
        if draft.table.bettors:
            return
        self._seat_the_latecomers()
        if not self.game.ending and not self._can_go_on():
            self.change(ending=Ending.CANNOT_GO_ON)
        if self.game.ending:
            draft.end_game(self.game.view(draft.table.series, draft.funds))
        else:
            draft.unseat(*(p.id for p in draft.table.players if draft.balance(p.id) < MINIMUM))

    def on_idle(self) -> None:
        self.change(ending=Ending.IDLE)

    def on_close(self) -> None:
        self.change(ending=Ending.BY_ADMIN)

    def _cover_the_bets(self) -> None:
        bets = sum(player.bet for player in self.draft.table.players)
        self._set_aside(self.game.terms.worst_case * bets)

    def _set_aside(self, cover: Chips) -> None:
        if dealer := self.game.dealing:
            more = cover - self.game.reserved
            self.draft.move_escrow(dealer.id, more, Reason.COVER, Reason.COVER_RETURNED)
            self.change(reserved=cover)

    def _seat_the_latecomers(self) -> None:
        game = self.game
        self.change(members=tuple(replace(member, waiting=False) for member in game.members))
        for member in game.present:
            if member.waiting and member.person.id != (game.dealing or NOBODY).id:
                self.draft.seat_regular(member.person)

    def _can_go_on(self) -> bool:
        """Whether the game can continue. It changes the dealer if they left or cannot cover."""
        game = self.game
        if not game.dealing:
            return bool(game.present)
        if not game.holds(game.dealing.id):
            return self._pass_deal(News.DEALER_LEFT, self._next_dealers())
        if game.covers(game.dealing, self.draft.funds) < MINIMUM:
            return self._pass_deal(News.DEALER_SHORT, self._next_dealers())
        return True

    def _pass_to_a_natural(self, dealt: Dealt) -> bool:
        game = self.game
        winners = [each for each in _naturals(dealt) if game.holds(each.id)]
        if not (winners and game.terms.natural_wins_deal):
            return False
        if not (passed := self._pass_deal(News.DEAL_WON, winners)):
            self.draft.announce(News.DEAL_NOT_COVERED, winners[0])
        return passed

    def _pass_deal(self, why: News, candidates: Iterable[Person]) -> bool:
        """Make the first candidate who can cover the bets the dealer, and say if there was one."""
        game, draft = self.game, self.draft
        assert game.dealing
        for person in candidates:
            if game.holds(person.id) and game.covers(person, draft.funds) >= MINIMUM:
                self.change(dealing=person, term_served=0)
                draft.unseat(person.id)
                if game.holds(game.dealing.id):
                    draft.seat_regular(game.dealing)
                draft.announce(why, person)
                return True
        return False

    def _next_dealers(self) -> list[Person]:
        # Someone who is sitting out may have walked away, so they are asked last.
        table = self.draft.table
        return sorted(self.game.from_dealers_left(), key=lambda each: not table.player(each.id))


def _naturals(dealt: Dealt) -> list[Person]:
    """The players whose natural beat the dealer, in seat order from the dealer's left."""
    round = view_round(dealt.round)
    if round.dealer.kind is Kind.NATURAL:
        return []
    seats = zip(dealt.people, round.seats, strict=True)
    return [person for person, seat in seats if [h.kind for h in seat.hands] == [Kind.NATURAL]]
