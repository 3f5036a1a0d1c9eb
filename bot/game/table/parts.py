"""The things that a table's state is made of. They are stored with it."""

from msgspec import Struct

from bot.game.chips import Chips, PlayerId
from bot.game.people import Person
from bot.game.round import Round
from bot.game.side_bets import Bets, SideWager

# When every bet for the next round is already in, the result still gets this long on screen.
RESULT_SECONDS = 5


class Sitting(Struct, frozen=True, array_like=True):
    """A player's session: how they have done since they sat down."""

    rounds: int = 0
    net: Chips = 0
    run: int = 0  # Wins in a row, or losses if negative. A push leaves it as it is.

    def after(self, net: Chips) -> "Sitting":
        """The session with one more round, which gained or lost `net`."""
        run = self.run
        if net:
            run = max(run, 0) + 1 if net > 0 else min(run, 0) - 1
        return Sitting(self.rounds + 1, self.net + net, run)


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
    sitting: Sitting = Sitting()

    @property
    def id(self) -> PlayerId:
        return self.person.id

    @property
    def bets(self) -> Bets:
        return Bets(self.bet, self.side_bets)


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
    """The live round, or the last one."""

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
    sittings: tuple[Sitting, ...] = ()  # The players' sessions, with this round counted.

    def seat_of(self, player: PlayerId) -> int | None:
        return next((i for i, person in enumerate(self.people) if person.id == player), None)


class Result(Struct, frozen=True, array_like=True):
    """How one player did in a round, for the recap."""

    person: Person
    net: Chips
    timed_out: bool = False
