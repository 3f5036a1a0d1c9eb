"""A table as everyone in the channel sees it. Only this leaves the engine."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from bot.game.chips import Chips, PlayerId, PoolId, TableId, whole
from bot.game.people import Person
from bot.game.refusals import Cause
from bot.game.round import Phase
from bot.game.rules import Look, Rules
from bot.game.shoe import shoe_size
from bot.game.side_bets import Bets
from bot.game.table.betting import repeatable_bets
from bot.game.table.decor import PLAIN_DECOR, Decor
from bot.game.table.modes.home import HomeGame, HomeView
from bot.game.table.modes.practice import Practice
from bot.game.table.modes.solo import SoloHouse
from bot.game.table.modes.tournament import Final, Standing
from bot.game.table.notices import Notice
from bot.game.table.parts import Clock, Dealt, Player, Result, SessionTotals
from bot.game.table.seating import may_press_deal
from bot.game.table.state import Table, is_idle
from bot.game.tournament import STACK
from bot.game.view import RoundView, SeatView, view_round, while_the_dealer_draws


class DealtView(Struct, frozen=True):
    """The live or last round, as everyone at the table sees it."""

    number: int
    round: RoundView
    people: tuple[Person, ...]
    dealer: Person | None
    balances: tuple[Chips, ...]
    seeds: tuple[str, ...]
    timed_out: tuple[int, ...] = ()
    sessions: tuple[SessionTotals, ...] = ()
    # While insurance is offered: its cost to each seat's player, for all of their hands, and
    # capped at what they have.
    premiums: tuple[Chips, ...] = ()
    for_stacks: bool = False  # It is played for a game's own chips, and not the server's.
    several_hands: bool = False  # Whether there are several seats, and all are one player's.
    decor: Decor = PLAIN_DECOR

    @property
    def net(self) -> Chips:
        """What all the seats won or lost together, which is 0 until the round is settled."""
        return sum(seat.net or 0 for seat in self.round.seats)

    def while_the_dealer_draws(self, cards: int) -> "DealtView":
        """The settled round as it stood when the dealer had `cards` cards, with no result."""
        round = while_the_dealer_draws(self.round, cards)
        return replace(self, round=round, balances=(), sessions=())

    def seats_of(self, player: PlayerId) -> list[int]:
        """The positions of all the player's seats, in order."""
        return [seat for seat, person in enumerate(self.people) if person.id == player]

    def seat_of(self, player: PlayerId) -> SeatView | None:
        """The player's seat. Of several, it is the first with a hand to play, or else the last."""
        seats = [self.round.seats[position] for position in self.seats_of(player)]
        unfinished = (seat for seat in seats if seat.open_hand is not None)
        return next(unfinished, seats[-1]) if seats else None

    def decision_of(self, player: PlayerId) -> tuple[RoundView, int]:
        """The round and the seat from which to price the decision that the player has now."""
        seat = next(at for at in self.seats_of(player) if self.round.seats[at].legal)
        insures_all = self.several_hands and self.round.phase is Phase.INSURANCE
        return self.round.with_bets_pooled() if insures_all else self.round, seat


class FeatureNote(Protocol):
    """A line and a button that a feature adds to a round's result, or to the More menu.

    Both are asked for as the message is drawn, so they come out in the reader's language.
    """

    def line(self) -> str | None: ...

    def button(self) -> tuple[str, str] | None:
        """The button's label and id."""


class FrontDoor(Struct, frozen=True):
    """What an own table tells its player while it has no round to show."""

    balance: Chips
    hands: int  # How many hands a bet would be placed on.

    @property
    def most_per_hand(self) -> Chips:
        """The maximum bet that the player can afford on each hand."""
        return whole(self.balance // self.hands)


class TableView(Struct, frozen=True):
    """All that is needed to show a table. It has no face-down card or unrevealed seed."""

    id: TableId
    version: int
    terms_since: int
    asked_since: int
    rules: Rules
    players: tuple[Player, ...]
    line: tuple[Person, ...]
    dealt: DealtView | None
    recap: tuple[Result, ...]
    notices: tuple[Notice, ...]
    clocks: tuple[Clock, ...]
    window: Clock | None
    closed: bool
    takes_bets: bool
    maximum_bet: Chips  # On each hand.
    hands: int  # How many hands an own table's player has chosen to play.
    may_deal: bool
    repeats: Mapping[PlayerId, Bets]  # What Bet again would place, between rounds.
    commitment: bytes
    seeded: frozenset[PlayerId]  # Everyone who has set a seed here.
    cards_left: int
    shuffle_next: bool
    idle_from: float | None  # When the table counts as idle, if nothing happens before.
    solo: bool
    look: Look
    tell_mistakes: bool
    cleared: bool
    starting_chips: Chips  # What a newcomer gets. It is filled in only while no round is on show.
    home: HomeView | None
    standings: HomeView | None
    pool: PoolId
    standing: Standing | None  # At an entrant's own table in a tournament.
    final: Final | None  # It holds no secret.
    practice: Practice | None
    result_notes: tuple[FeatureNote, ...]  # What features add to the result on show.
    front_door: FrontDoor | None
    public_round: int  # The last of an own table's rounds that its channel was shown.
    # Why the one player on show cannot bet, which may be an offer of free chips.
    way_back: Enum | Cause | None = None

    @property
    def live(self) -> DealtView | None:
        return self.dealt if self.dealt and self.dealt.round.phase.live else None

    @property
    def on_show(self) -> DealtView | None:
        """The round to show, which is none once its players have gone."""
        return None if self.cleared else self.dealt

    @property
    def is_fit_for_public(self) -> bool:
        """Whether the channel may see this own table, because it shows no private round."""
        return not self.on_show or self.on_show.number == self.public_round

    def without_result(self) -> "TableView":
        """The table without whatever would give away the result while the dealer draws."""
        dealt = replace(self.dealt, balances=()) if self.dealt else None
        return replace(self, dealt=dealt, result_notes=(), way_back=None)

    def can_afford(self, player_id: PlayerId, amount: Chips) -> bool:
        """Whether the player has this much, as far as the round on show tells."""
        dealt = self.on_show
        seats = zip(dealt.people, dealt.balances, strict=False) if dealt else ()
        return all(amount <= balance for person, balance in seats if person.id == player_id)

    def affordable_repeats(self) -> dict[PlayerId, Bets]:
        """What Bet again would place, for each player for whom it would work."""
        return {who: bets for who, bets in self.repeats.items() if self.can_afford(who, bets.total)}

    def people(self) -> list[Person]:
        """Everyone whose name may be shown, some more than once."""
        people = [*(player.person for player in self.players), *self.line]
        people += self.dealt.people if self.dealt else ()
        if game := self.home or self.standings:
            people += game.named()
        return [*people, *self.final.people()] if self.final else people

    def awaited_bettors(self) -> list[Person]:
        """The seated players whose bets the others are waiting for."""
        if self.final:
            return [p.person for p in self.players if p.called or p.id == self.final.asking]
        if self.may_deal or not (self.window and any(player.bet for player in self.players)):
            return []
        return [player.person for player in self.players if not player.bet]

    def called(self) -> list[Person]:
        """The players who have been called to a seat, and have yet to respond."""
        return [player.person for player in self.players if player.called]

    def holding_up(self, clock: Clock) -> tuple[PlayerId, ...]:
        """The players on this clock, if there is anyone else for them to keep waiting."""
        if not clock.deciding:
            return tuple(person.id for person in self.awaited_bettors())
        dealers = 1 if self.live and self.live.dealer else 0
        present = sum(not player.away for player in self.players) + dealers
        return clock.deciding if present > 1 else ()

    def still_playing(self) -> set[PlayerId]:
        """The players who have a move to make, now or when their turn comes."""
        seats = zip(live.people, live.round.seats, strict=True) if (live := self.live) else ()
        return {person.id for person, seat in seats if seat.legal or seat.open_hand is not None}

    def is_idle(self, now: float) -> bool:
        return is_idle(self.idle_from, now)

    def is_in_use(self, now: float) -> bool:
        """Whether the table has players or a home game, and is not idle."""
        return bool(self.players or self.home) and not self.is_idle(now)

    def includes(self, player_id: PlayerId) -> bool:
        """Whether the player has a seat, or is in the table's home game."""
        stacks = self.home.stacks if self.home else ()
        in_the_game = any(each.person.id == player_id and not each.left for each in stacks)
        return in_the_game or self.player(player_id) is not None

    def stack_of(self, player_id: PlayerId) -> Chips | None:
        """The player's stack between rounds, or None if the table plays for server chips."""
        if self.home:
            return sum(each.chips for each in self.home.stacks if each.person.id == player_id)
        if self.final:
            return sum(f.stacks[-1] for f in self.final.finalists if f.person.id == player_id)
        return self.standing.stack if self.standing else None

    def player(self, player_id: PlayerId) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)


def view_table(
    table_id: TableId,
    table: Table,
    funds: Mapping[PlayerId, Chips],
    starting_chips: Chips = 0,
    standing: Standing | None = None,
    result_notes: Iterable[FeatureNote] = (),
    front_door: FrontDoor | None = None,
    decor: Decor = PLAIN_DECOR,
) -> TableView:
    """The public view of a table. `funds` holds its players' wallets."""
    dealt = table.dealt
    takes_bets = not table.closed and table.bank.takes_bets(live=bool(table.live))
    if dealt and dealt.series != (table.standings or table).series:
        dealt = None  # It was played for other chips.
    bank = table.bank
    anyone_called = any(player.called for player in table.players)
    offers_a_repeat = not table.live and (anyone_called or not table.cleared)
    return TableView(
        id=table_id,
        version=table.version,
        terms_since=table.terms_since,
        asked_since=table.asked_since,
        rules=table.rules,
        players=table.players,
        line=tuple([waiter.person for waiter in table.line]),
        dealt=_view_dealt(dealt, funds, table, decor) if dealt else None,
        recap=table.recap,
        notices=table.notices,
        clocks=table.clocks(),
        window=table.window,
        closed=table.closed,
        takes_bets=takes_bets,
        maximum_bet=whole(table.maximum_bet(funds) // table.hands_to_deal()),
        hands=table.hands,
        may_deal=may_press_deal(table),
        repeats=repeatable_bets(table) if offers_a_repeat else {},
        commitment=table.chain.commitment,
        seeded=frozenset(table.seeds),
        cards_left=_cards_left(dealt) if dealt else 0,
        shuffle_next=bool(dealt) and not table.live and not table.seen_next_round(),
        idle_from=table.idle_from,
        look=table.own_look or table.rules.look,
        tell_mistakes=table.tell_mistakes,
        cleared=table.cleared,
        starting_chips=starting_chips,
        solo=isinstance(bank, SoloHouse),
        home=bank.view(table.series, table.stacks(funds)) if isinstance(bank, HomeGame) else None,
        standings=table.standings,
        pool=table.pool,
        standing=standing,
        result_notes=tuple(result_notes) if dealt else (),
        front_door=front_door,
        public_round=table.public_round,
        final=bank if isinstance(bank, Final) else None,
        practice=bank if isinstance(bank, Practice) else None,
    )


def _view_dealt(
    dealt: Dealt, funds: Mapping[PlayerId, Chips], table: Table, decor: Decor
) -> DealtView:
    premiums = []
    if dealt.round.phase is Phase.INSURANCE:
        for person in dealt.people:
            most = sum(dealt.round.seats[at].most_insurance for at in dealt.seats_of(person.id))
            premiums.append(min(most, funds.get(person.id, 0)))
    return DealtView(
        dealt.number,
        view_round(dealt.round),
        dealt.people,
        dealt.dealer,
        _balances(dealt, funds, table),
        dealt.round.shoe.seeds,
        dealt.timed_out,
        _sessions(dealt, table),
        tuple(premiums),
        for_stacks=bool(dealt.dealer or table.pool),
        several_hands=dealt.several_hands,
        decor=decor,
    )


def paid_in_server_chips(table: Table) -> tuple[Person, ...]:
    """The players of a finished round for server chips, whose present balances a view shows."""
    dealt = table.dealt
    if not dealt or table.live or table.cleared or table.pool or dealt.dealer:
        return ()
    return dealt.people


def _balances(dealt: Dealt, funds: Mapping[PlayerId, Chips], table: Table) -> tuple[Chips, ...]:
    """The chips to show under a result. Gifts and other tables change server chips afterwards."""
    if not paid_in_server_chips(table):
        return dealt.balances
    now = table.stacks(funds)
    seats = zip(dealt.people, dealt.balances, strict=False)
    return tuple([now.get(person.id, at_the_end) for person, at_the_end in seats])


def _sessions(dealt: Dealt, table: Table) -> tuple[SessionTotals, ...]:
    """The session totals to show under a result.

    With a game's own chips, the total is the whole game's, so that it agrees with the stack. A
    stack outlasts a lost seat and a long pause, and changes while its owner is the dealer. A
    practice stack is refilled, so it says nothing about the total.
    """
    if not table.bank.has_open_seats():
        return ()
    if not (dealt.dealer or table.pool) or isinstance(table.bank, Practice):
        return dealt.sessions
    home = table.bank if isinstance(table.bank, HomeGame) else table.standings
    began_with = home.terms.stack if home else STACK
    seats = zip(dealt.sessions, dealt.balances, strict=False)
    return tuple([replace(session, net=stack - began_with) for session, stack in seats])


def _cards_left(dealt: Dealt) -> int:
    round = dealt.round
    return max(0, shoe_size(round.rules) - len(round.shoe.seen) - len(round.shoe.drawn))
