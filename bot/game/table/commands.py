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
    """A request that `step` carries out on a table."""


@dataclass(frozen=True)
class PlayerCommand(Command):
    """A command that a player gave, with a button or a slash command."""

    person: Person
    # A tap carries two table versions: `asked` is when its button's question was asked, and
    # `seen` is the version that its message showed. A slash command has neither.
    asked: int | None = field(default=None, kw_only=True)
    seen: int | None = field(default=None, kw_only=True)

    @property
    def stakes_chips(self) -> bool:
        """Whether the command puts the player's chips at risk."""
        return False

    def asked_before(self, version: int) -> bool:
        """Whether this is a tap on a button whose question is older than `version`."""
        return self.asked is not None and self.asked < version

    def seen_before(self, version: int) -> bool:
        """Whether this is a tap on a message that showed the table before `version`."""
        return self.seen is not None and self.seen < version


@dataclass(frozen=True)
class Admission(PlayerCommand):
    """A command that enters a game. It is refused to anyone who is banned or on a break."""

    roles: frozenset[int] = field(default=frozenset(), kw_only=True)  # The session fills them in.


@dataclass(frozen=True)
class Bet(Admission):
    """Place or change a bet for the next round, taking a seat if needed."""

    # None repeats the player's last bet. With several hands, a number is the bet on each hand,
    # while `all`, `half` and a percentage are shared among them.
    amount: Amount | None = None
    times: Fraction = Fraction(1)  # Halves or doubles a repeated bet.
    side_bets: tuple[tuple[Side, Amount], ...] = ()
    in_public: bool = False  # At an own table: the channel is to see the round.

    @classmethod
    def of(cls, person: Person, bets: Bets) -> "Bet":
        """The command that places exactly these bets."""
        side_bets = tuple((wager.on, exactly(wager.stake)) for wager in bets.side)
        return cls(person, exactly(bets.main), side_bets=side_bets)

    @property
    def stakes_chips(self) -> bool:
        return True


@dataclass(frozen=True)
class DealNow(PlayerCommand):
    """Ask for the deal without waiting for the betting clock."""

    @property
    def stakes_chips(self) -> bool:
        return True


@dataclass(frozen=True)
class JoinLine(Admission):
    """Join the queue for a seat, with the bets that the player means to place."""

    bets: Bets


@dataclass(frozen=True)
class LeaveLine(PlayerCommand):
    """Leave the queue for a seat."""


@dataclass(frozen=True)
class ClearBet(PlayerCommand):
    """Clear an undealt bet, and keep the seat."""


@dataclass(frozen=True)
class Leave(PlayerCommand):
    """Leave the table or the queue. An undealt bet is refunded."""

    giving_up: int | None = None  # The round whose hand they have agreed to leave unplayed.


@dataclass(frozen=True)
class Play(PlayerCommand):
    """Make a move on a hand, or answer the offer of insurance."""

    move: Move
    insurance: Amount = Word.MOST  # For all of the player's hands together.
    confirmed: bool = False  # They were asked if they meant it.

    @property
    def stakes_chips(self) -> bool:
        return self.move in STAKING_MOVES and self.insurance != Exact(Fraction(0))


@dataclass(frozen=True)
class TakeHint(PlayerCommand):
    """Note that the player has asked for a hint on their current decision."""


@dataclass(frozen=True)
class SetLook(PlayerCommand):
    """Choose the style in which a private table is shown."""

    look: Look


@dataclass(frozen=True)
class SetHands(PlayerCommand):
    """Choose how many hands to play at an own table, from the next deal on."""

    hands: int


@dataclass(frozen=True)
class SetGame(PlayerCommand):
    """Choose an own table's game, from the next deal on."""

    game: str | None  # A variant's name, or None for the channel's game.
    rules: Rules


@dataclass(frozen=True)
class ClearResult(PlayerCommand):
    """Take the last round off an own table, which then shows its front door."""


@dataclass(frozen=True)
class MakePublic(PlayerCommand):
    """Let the channel see the round that is being played at an own table."""


@dataclass(frozen=True)
class ShowCount(PlayerCommand):
    """Choose whether a practice table shows the count."""

    wanted: bool


@dataclass(frozen=True)
class AnswerCount(PlayerCommand):
    """Answer a practice table's question about the running count."""

    after_round: int  # The round after which it was asked.
    answer: int


@dataclass(frozen=True)
class NewShoe(PlayerCommand):
    """Start a new shoe at a practice table, under these rules."""

    rules: Rules


@dataclass(frozen=True)
class TellMistakes(Command):
    """Choose whether a solo table points out mistakes at once."""

    wanted: bool


@dataclass(frozen=True)
class SetSeed(Command):
    """Set a player's own seed, which is mixed into the deals that they play in."""

    player: PlayerId
    seed: str


@dataclass(frozen=True)
class OpenHome(Admission):
    """Open a home game's lobby, with this player as its host."""

    terms: Terms
    pool: PoolId = SERVER_POOL  # The engine opens one for the game, and puts it here.


@dataclass(frozen=True)
class JoinHome(Admission):
    """Join a home game, or come back to it."""


@dataclass(frozen=True)
class BeginHome(PlayerCommand):
    """Start a home game. Only its host may."""


@dataclass(frozen=True)
class EndHome(PlayerCommand):
    """End a home game once no round is live. Only its host may."""


@dataclass(frozen=True)
class CallOffLobby(Command):
    """Cancel a home game's lobby, because someone else wants the channel."""


@dataclass(frozen=True)
class CallFinalists(Command):
    """Seat the finalists, and start waiting for them to arrive."""

    people: tuple[Person, ...]  # The best qualifier first.


@dataclass(frozen=True)
class Arrive(PlayerCommand):
    """Tell a final that this finalist is here."""


@dataclass(frozen=True)
class Timeout(Command):
    """Report that the clock which started at version `since` has run out."""

    since: int


@dataclass(frozen=True)
class ChangeRules(Command):
    """Change the table's rules from the next deal on."""

    rules: Rules


@dataclass(frozen=True)
class Remove(Command):
    """Remove a player from the table. Unlike with `Leave`, they still play their own dealt hand."""

    player: PlayerId


@dataclass(frozen=True)
class ReturnBets(Command):
    """Refund undealt bets."""

    player: PlayerId | None  # None is everyone.


@dataclass(frozen=True)
class NewSeason(Command):
    """Announce a new season, and restart the players' session totals."""


@dataclass(frozen=True)
class PlayerReset(Command):
    """Restart a player's session totals, because their chips have just been reset."""

    player: PlayerId


@dataclass(frozen=True)
class Close(Command):
    """Close the table and refund its undealt bets. A live round is still finished."""

    at_once: bool = False  # Nobody can reach the table any more, so their hands play out.


@dataclass(frozen=True)
class Reopen(Command):
    """Reopen a table that is closed, or that everyone has walked away from."""


@dataclass(frozen=True)
class Forget(Command):
    """Remove every trace of an erased player from the table."""

    player: PlayerId


@dataclass(frozen=True)
class Void(Command):
    """Cancel the live round, and refund every bet."""

    new_chain: bool = False
