"""The things that a table's state is made of. They are stored with it."""

from msgspec import Struct, field

from bot.game.chips import Chips, PlayerId
from bot.game.people import Person
from bot.game.round import Round
from bot.game.side_bets import Bets, SideWager

# When every bet for the next round is already in, the result still gets this long on screen.
RESULT_SECONDS = 5


class SessionTotals(Struct, frozen=True, array_like=True):
    """A player's session: how they have done since they sat down."""

    rounds: int = 0
    net: Chips = 0
    streak: int = 0  # Wins in a row, or losses if negative. A push leaves it as it is.

    def after(self, net: Chips) -> "SessionTotals":
        """The session with one more round, which gained or lost `net`."""
        streak = self.streak
        if net:
            streak = max(streak, 0) + 1 if net > 0 else min(streak, 0) - 1
        return SessionTotals(self.rounds + 1, self.net + net, streak)


class Player(Struct, frozen=True, omit_defaults=True):
    """Someone with a seat.

    The `_since` fields are the table versions at which their bet and their decision last
    changed. A tap on a message from before that is stale for them, and for nobody else.
    """

    person: Person
    bet: Chips = 0  # Placed for the next deal, and already in escrow.
    side_bets: tuple[SideWager, ...] = ()  # Also placed for the next deal, and in escrow.
    ready: bool = False  # Pressed Deal.
    played: bool = False
    leaving: bool = False  # Gives up the seat when the live round ends.
    away: bool = False  # Is not waited for: their hands play out as on a timeout.
    bet_since: int = 0
    turn_since: int = 0
    hinted_at: int = 0
    called: bool = False  # Called from the queue and yet to bet, or to a final and yet to arrive.
    session: SessionTotals = field(default=SessionTotals(), name="sitting")
    hands: int = 1  # How many hands `bet` and `side_bets` are each placed on.

    @property
    def id(self) -> PlayerId:
        return self.person.id

    @property
    def bets(self) -> Bets:
        return Bets(self.bet, self.side_bets, self.hands)


class Waiter(Struct, frozen=True, array_like=True):
    """Someone in line for a seat."""

    person: Person
    bets: Bets  # What they mean to bet. It is not staked.


class Absences(Struct, frozen=True, array_like=True):
    """How many times in a row a player has kept the others waiting until time was up."""

    count: int
    last_at: float


class Clock(Struct, frozen=True):
    """Something the table is waiting for, named by the version at which the wait began."""

    since: int
    seconds: int
    deciding: tuple[PlayerId, ...] = ()


class Dealt(Struct, frozen=True):
    """The live round, or the last one.

    A player with several hands has a seat for each, and has the table to themselves. `nets` are
    then each seat's, while `balances` and `sessions` repeat the player's own at every seat.
    """

    number: int
    round: Round
    people: tuple[Person, ...]  # In seat order.
    link: int  # Which link of the chain its server seed is, from 1.
    series: int = 0
    dealer: Person | None = None
    nets: tuple[Chips, ...] = ()
    # The players' balances when the round ended, including any bet on the next round.
    balances: tuple[Chips, ...] = ()
    timed_out: tuple[int, ...] = ()  # The seats whose clock ran out.
    # The players' sessions, with this round counted.
    sessions: tuple[SessionTotals, ...] = field(default=(), name="sittings")
    several_hands: bool = False  # Whether there are several seats, and all are one player's.

    def seats_of(self, player: PlayerId) -> list[int]:
        """All of the player's seats, in order."""
        return [seat for seat, person in enumerate(self.people) if person.id == player]

    def seat_of(self, player: PlayerId) -> int | None:
        """The player's seat. Of several, it is the first with a hand to play, or else the last."""
        seats = self.seats_of(player)
        unfinished = (seat for seat in seats if self.round.seats[seat].open_hand is not None)
        return next(unfinished, seats[-1]) if seats else None

    def results(self) -> tuple["Result", ...]:
        """One result for each player of an ended round, with all their hands added up."""
        if self.several_hands:
            return (Result(self.people[0], sum(self.nets), bool(self.timed_out)),)
        seats = enumerate(zip(self.people, self.nets, strict=True))
        return tuple([Result(person, net, seat in self.timed_out) for seat, (person, net) in seats])


class Result(Struct, frozen=True, array_like=True):
    """How one player did in a round."""

    person: Person
    net: Chips
    timed_out: bool = False
