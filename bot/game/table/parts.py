"""The things that a table's state is made of. They are stored with it."""

from msgspec import Struct

from bot.game.chips import Chips, PlayerId
from bot.game.people import Person
from bot.game.round import Round
from bot.game.side_bets import Bets, SideWager

# When every bet for the next round is already in, the result still gets this long on screen.
RESULT_SECONDS = 5


class Sitting(Struct, frozen=True, array_like=True):
    """How someone has done since they sat down."""

    rounds: int = 0
    net: Chips = 0
    run: int = 0  # Wins in a row, or losses if negative. A push leaves it as it is.

    def after(self, net: Chips) -> "Sitting":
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
    side_bets: tuple[SideWager, ...] = ()  # Likewise.
    ready: bool = False  # Pressed Deal.
    played: bool = False
    leaving: bool = False  # Gives up the seat when the live round ends.
    away: bool = False  # Is not waited for: their hands play out as on a timeout.
    bet_since: int = 0
    turn_since: int = 0
    hinted_at: int = 0
    called: bool = False  # From the line, and has yet to bet.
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
    """How many times running a player has kept the others waiting until time was up."""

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
    link: int  # Of the chain.
    series: int = 0
    dealer: Person | None = None
    nets: tuple[Chips, ...] = ()
    # As they stood when the round ended, with any bet for the next.
    balances: tuple[Chips, ...] = ()
    timed_out: tuple[int, ...] = ()  # The seats whose clock ran out.
    sittings: tuple[Sitting, ...] = ()  # With this round counted.

    def seat_of(self, player: PlayerId) -> int | None:
        return next((i for i, person in enumerate(self.people) if person.id == player), None)


class Result(Struct, frozen=True, array_like=True):
    person: Person
    net: Chips
    timed_out: bool = False
