"""What can be asked of a table."""

from dataclasses import dataclass, field
from fractions import Fraction

from bot.game.chips import SERVER_POOL, PlayerId, PoolId
from bot.game.hand import STAKING_MOVES, Move
from bot.game.parsing.amounts import Amount, Exact, Word, exactly
from bot.game.people import Person
from bot.game.rules import Look, Rules
from bot.game.side_bets import Bets, Side
from bot.game.table.modes.home import Terms


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class PlayerCommand(Command):
    person: Person
    # For a tap, two table versions: that at which its button's question was asked, and that which
    # its message showed. A slash command has neither.
    asked: int | None = field(default=None, kw_only=True)
    seen: int | None = field(default=None, kw_only=True)

    @property
    def stakes_chips(self) -> bool:
        return False

    def asked_before(self, version: int) -> bool:
        return self.asked is not None and self.asked < version

    def seen_before(self, version: int) -> bool:
        return self.seen is not None and self.seen < version


@dataclass(frozen=True)
class Admission(PlayerCommand):
    """A way into a game, and so closed to anyone who is banned or on a break."""

    roles: frozenset[int] = field(default=frozenset(), kw_only=True)  # The session fills them in.


@dataclass(frozen=True)
class Bet(Admission):
    amount: Amount | None = None  # None repeats the player's last bet,
    times: Fraction = Fraction(1)  # halved or doubled if this says so.
    side_bets: tuple[tuple[Side, Amount], ...] = ()

    @classmethod
    def of(cls, person: Person, bets: Bets) -> "Bet":
        side_bets = tuple((wager.on, exactly(wager.stake)) for wager in bets.side)
        return cls(person, exactly(bets.main), side_bets=side_bets)

    @property
    def stakes_chips(self) -> bool:
        return True


@dataclass(frozen=True)
class DealNow(PlayerCommand):
    @property
    def stakes_chips(self) -> bool:
        return True


@dataclass(frozen=True)
class JoinLine(Admission):
    bets: Bets


@dataclass(frozen=True)
class LeaveLine(PlayerCommand):
    pass


@dataclass(frozen=True)
class TakeBack(PlayerCommand):
    pass


@dataclass(frozen=True)
class Leave(PlayerCommand):
    giving_up: int | None = None  # The round whose hand they have agreed to leave unplayed.


@dataclass(frozen=True)
class Play(PlayerCommand):
    move: Move
    insurance: Amount = Word.MOST
    confirmed: bool = False  # They were asked if they meant it.

    @property
    def stakes_chips(self) -> bool:
        return self.move in STAKING_MOVES and self.insurance != Exact(Fraction(0))


@dataclass(frozen=True)
class TakeHint(PlayerCommand):
    pass


@dataclass(frozen=True)
class SetLook(PlayerCommand):
    look: Look


@dataclass(frozen=True)
class TellMistakes(Command):
    wanted: bool


@dataclass(frozen=True)
class SetSeed(Command):
    player: PlayerId
    seed: str


@dataclass(frozen=True)
class OpenHome(Admission):
    terms: Terms
    pool: PoolId = SERVER_POOL  # The engine opens one for the game, and puts it here.


@dataclass(frozen=True)
class JoinHome(Admission):
    pass


@dataclass(frozen=True)
class BeginHome(PlayerCommand):
    pass


@dataclass(frozen=True)
class EndHome(PlayerCommand):
    pass


@dataclass(frozen=True)
class CallOffLobby(Command):
    """For someone else who wants the channel."""


@dataclass(frozen=True)
class CallFinalists(Command):
    people: tuple[Person, ...]  # The best qualifier first.


@dataclass(frozen=True)
class Arrive(PlayerCommand):
    """At a final."""


@dataclass(frozen=True)
class Timeout(Command):
    since: int


@dataclass(frozen=True)
class ChangeRules(Command):
    rules: Rules


@dataclass(frozen=True)
class Remove(Command):
    """Unlike with `Leave`, the player still makes their own moves on a dealt hand."""

    player: PlayerId


@dataclass(frozen=True)
class ReturnBets(Command):
    player: PlayerId | None  # None is everyone.


@dataclass(frozen=True)
class NewSeason(Command):
    pass


@dataclass(frozen=True)
class StartAfresh(Command):
    """The player's chips have just been reset, so what the table says of them is out of date."""

    player: PlayerId


@dataclass(frozen=True)
class Close(Command):
    at_once: bool = False  # Nobody can reach the table any more, so their hands play out.


@dataclass(frozen=True)
class Reopen(Command):
    """For a table that is closed, or that everyone has walked away from."""


@dataclass(frozen=True)
class Forget(Command):
    player: PlayerId


@dataclass(frozen=True)
class Void(Command):
    """Call off the live round and every bet."""

    new_chain: bool = False
