"""The home game: a bank in which a player deals, from a stack of the game's own chips."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from bot.game.banks.home_state import (
    HOME_RULES,
    IDLE_SECONDS,
    Ending,
    HomeView,
    Member,
    Stack,
    Terms,
)
from bot.game.banks.house import House
from bot.game.chips import CHIP, Account, Chips, PlayerId, Reason, escrow, whole
from bot.game.hand import Kind
from bot.game.people import NOBODY, Person
from bot.game.refusals import Refusal, Why
from bot.game.round import Phase
from bot.game.rules import Rules
from bot.game.table.notices import News
from bot.game.variants import variant_of

if TYPE_CHECKING:
    from bot.game.table.draft import Draft
    from bot.game.table.state import Dealt, Player, Table

MINIMUM: Chips = HOME_RULES.min_bet * CHIP
WORST_CASE = variant_of(HOME_RULES).largest_win(HOME_RULES)


class HomeGame(House, frozen=True, tag="home"):
    number: int
    terms: Terms
    host: Person
    members: tuple[Member, ...] = ()  # Each sits to the left of the one before.
    dealing: Person | None = None  # None in the lobby.
    played: int = 0
    term_served: int = 0
    reserved: Chips = 0
    ending: Ending | None = None  # Takes effect when no round is live.

    def ledger(self) -> int:
        return self.number

    def rules(self, configured: Rules) -> Rules:
        return HOME_RULES

    def dealer(self) -> Person | None:
        return self.dealing

    def purse(self) -> Account:
        assert self.dealing
        return escrow(self.dealing.id)

    def set_aside(self) -> dict[PlayerId, Chips]:
        return {self.dealing.id: self.reserved} if self.dealing else {}

    def people(self) -> tuple[Person, ...]:
        return tuple(member.person for member in self.members)

    def holds(self, player: PlayerId) -> bool:
        return any(member.person.id == player for member in self.present)

    def idle_seconds(self) -> int | None:
        return IDLE_SECONDS

    def takes_bets(self, table: Table) -> bool:
        return self.dealing is not None and not table.live

    def largest_bet(self, table: Table, funds: Mapping[PlayerId, Chips]) -> Chips:
        return self._covers(self.dealing, _stacks(table, funds)) if self.dealing else MINIMUM

    def in_seat_order(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        order = [person.id for person in self._from_dealers_left()]
        return tuple(sorted(players, key=lambda player: order.index(player.id)))

    def view(self, table: Table, funds: Mapping[PlayerId, Chips]) -> HomeView:
        chips = _stacks(table, funds)
        stacks = tuple(Stack(m.person, chips[m.person.id], m.left) for m in self.members)
        return HomeView(
            self.number, self.terms, self.host, self.dealing, self.played, stacks, self.ending
        )

    def before_bet(self, draft: Draft, person: Person) -> None:
        member = next((m for m in self.present if m.person.id == person.id), None)
        if not member:
            raise Refusal(Why.NOT_IN_THE_GAME)
        if not self.dealing:
            raise Refusal(Why.NOT_BEGUN)
        if draft.table.live:
            raise Refusal(Why.NEXT_DEALER_UNKNOWN)
        if self.dealing.id == person.id:
            raise Refusal(Why.DEALER_CANNOT_BET)
        if member.waiting:
            raise Refusal(Why.IN_FROM_NEXT_ROUND)
        if _stacks(draft.table, draft.funds)[person.id] < MINIMUM:
            raise Refusal(Why.OUT_OF_THE_GAME)

    def after_bets_change(self, draft: Draft) -> None:
        if self.dealing and not draft.table.live:
            needed = WORST_CASE * sum(player.bet for player in draft.table.players)
            draft.move_escrow(
                self.dealing.id, needed - self.reserved, (Reason.COVER, Reason.COVER_RETURNED)
            )
            self.change(draft, reserved=needed)

    def after_round(self, draft: Draft, dealt: Dealt) -> None:
        assert self.dealing
        left_over = self.reserved - sum(dealt.nets)
        draft.move_escrow(self.dealing.id, -left_over, (Reason.COVER, Reason.COVER_RETURNED))
        game = self.change(draft, reserved=0)
        if dealt.round.phase is Phase.VOID:
            return
        game = game.change(draft, played=self.played + 1, term_served=self.term_served + 1)
        if game.played == self.terms.rounds:
            game.change(draft, ending=self.ending or Ending.ROUNDS_PLAYED)
        elif self.ending or game._pass_deal(draft, News.DEAL_WON, _blackjacks(dealt)):
            return
        elif self.terms.dealer_term and game.term_served >= self.terms.dealer_term:
            game._pass_deal(draft, News.DEAL_TERM_OVER, game._next_dealers(draft))

    def after_leaving(self, draft: Draft, player: PlayerId) -> None:
        members = (replace(m, left=True) if m.person.id == player else m for m in self.members)
        game = self.change(draft, members=tuple(members))
        if player == self.host.id and game.present and not self.ending:
            game.change(draft, host=game.present[0].person)
            draft.announce(News.NEW_HOST, game.present[0].person)
        if self.dealing and player == self.dealing.id:
            draft.call_off_bets()

    def after_step(self, draft: Draft) -> None:
        """Between rounds, see that the game has a dealer and someone to bet, or end it."""
        if draft.table.live or draft.table.bettors:
            return
        game = self.change(draft, members=tuple(replace(m, waiting=False) for m in self.members))
        for member in self.present:
            if member.waiting and member.person.id != (self.dealing or NOBODY).id:
                draft.seat_regular(member.person)
        if not game.ending and not game._can_go_on(draft):
            game = game.change(draft, ending=Ending.CANNOT_GO_ON)
        if game.ending:
            draft.end_game(game.view(draft.table, draft.funds))
        else:
            draft.unseat(*(p.id for p in draft.table.players if draft.balance(p.id) < MINIMUM))

    def on_idle(self, draft: Draft) -> None:
        self.change(draft, ending=Ending.IDLE)

    def on_close(self, draft: Draft) -> None:
        self.change(draft, ending=Ending.BY_ADMIN)

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if not member.left]

    def change(self, draft: Draft, **changes: Any) -> HomeGame:
        game = replace(self, **changes)
        draft.change(bank=game)
        return game

    def _can_go_on(self, draft: Draft) -> bool:
        if not self.dealing:
            return bool(self.present)
        if not self.holds(self.dealing.id):
            return self._pass_deal(draft, News.DEALER_LEFT, self._next_dealers(draft))
        if self._covers(self.dealing, draft.funds) < MINIMUM:
            return self._pass_deal(draft, News.DEALER_SHORT, self._next_dealers(draft))
        return True

    def _pass_deal(self, draft: Draft, why: News, candidates: Iterable[Person]) -> bool:
        """To the first candidate who can cover the bets. Returns whether there was one."""
        assert self.dealing
        for person in candidates:
            if self.holds(person.id) and self._covers(person, draft.funds) >= MINIMUM:
                self.change(draft, dealing=person, term_served=0)
                draft.unseat(person.id)
                if self.holds(self.dealing.id):
                    draft.seat_regular(self.dealing)
                draft.announce(why, person)
                return True
        return False

    def _next_dealers(self, draft: Draft) -> list[Person]:
        # Someone who is sitting out may have walked away, so they are asked last.
        return sorted(self._from_dealers_left(), key=lambda p: not draft.table.player(p.id))

    def _from_dealers_left(self) -> list[Person]:
        assert self.dealing
        people = self.people()
        at = [person.id for person in people].index(self.dealing.id)
        return [*people[at + 1 :], *people[:at]]

    def _covers(self, dealer: Person, stacks: Mapping[PlayerId, Chips]) -> Chips:
        """The largest bet that this dealer could take from every seat at once."""
        seats = sum(
            m.person.id != dealer.id and not m.waiting and stacks[m.person.id] >= MINIMUM
            for m in self.present
        )
        share = stacks.get(dealer.id, 0) // seats if seats else 0
        return min(whole(share // WORST_CASE), HOME_RULES.max_bet * CHIP)


def _stacks(table: Table, funds: Mapping[PlayerId, Chips]) -> dict[PlayerId, Chips]:
    staked = table.staked()
    return {player: chips + staked[player] for player, chips in funds.items()}


def _blackjacks(dealt: Dealt) -> list[Person]:
    """In seat order, which starts on the dealer's left."""
    round, kind = dealt.round, partial(dealt.round.variant.kind, dealt.round.rules)
    if kind(round.dealer) is Kind.NATURAL:
        return []
    seats = zip(dealt.people, round.seats, strict=True)
    return [person for person, seat in seats if kind(seat.hands[0]) is Kind.NATURAL]
