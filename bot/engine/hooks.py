"""The points at which a feature joins in what the core does.

The core never imports a feature. It runs a hook, and each feature that subscribed is called, in the
order of `bot.features.FEATURES`. Handlers run inside the core's transaction, so their work commits
with it, and one that raises undoes it all.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, ParamSpec, TypeVar

from bot.game.chips import Chips, PlayerId
from bot.game.refusals import Broke
from bot.game.stats import GradedSeat
from bot.game.table.commands import Command
from bot.game.table.decor import Decor
from bot.game.table.modes.tournament import Standing
from bot.game.table.parts import Dealt
from bot.game.table.state import Table
from bot.game.table.view import FeatureNote
from bot.game.training import Drill
from bot.store.batch_jobs import BatchJobKind
from bot.store.displays import Place
from bot.store.tables import StoredTable

if TYPE_CHECKING:
    from bot.engine.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")


class Hook(Generic[P, T]):
    """A list of handlers that all take the arguments `P` and return a `T`."""

    def __init__(self) -> None:
        self._handlers: list[Callable[P, T]] = []

    def add(self, handler: Callable[P, T]) -> None:
        self._handlers.append(handler)

    def run(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        """Call every handler in order, and return their results."""
        return [handler(*args, **kwargs) for handler in self._handlers]


class ErasureHook(Hook[["Transaction", int, PlayerId], object]):
    """A hook whose handlers name the SQL tables from which they remove a player's id."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: set[str] = set()

    def add(
        self,
        handler: Callable[["Transaction", int, PlayerId], object],
        *,
        tables: Iterable[str] = (),
    ) -> None:
        super().add(handler)
        self.tables.update(tables)


class EndedRound(NamedTuple):
    """A round that has just been settled or voided, and added to the history."""

    stored: StoredTable  # The table before the command that ended the round.
    table: Table  # The table after it.
    dealt: Dealt
    position: int  # The round's place in the history.
    is_private: bool  # Only its player has been shown it.


class Hooks:
    """Every hook. An `int` among the arguments is a server's id, unless a comment says more."""

    def __init__(self) -> None:
        # Tables

        # A player's command is about to run. Raise a `Refusal` to stop it.
        self.before_command = Hook[["Transaction", StoredTable, Command], object]()
        # A bet was refused for lack of chips. Raise a more helpful `Refusal` to replace that one.
        self.went_broke = Hook[["Transaction", int, PlayerId, Broke], object]()
        # A round has ended, at any table: home games and tournaments too. It also runs for a voided
        # round, whose nets are all 0.
        self.round_ended = Hook[["Transaction", EndedRound], object]()
        # A command has run. The handler gets the table as it was, and as it is.
        self.table_changed = Hook[["Transaction", StoredTable, Table], object]()
        # An unusable table in a feature's pool was refunded and deleted.
        self.table_lost = Hook[["Transaction", int], object]()

        # Questions. Their handlers only read, and may be asked any number of times.

        # What to add under the result of the round that a table shows, `stored.table.dealt`.
        self.result_note = Hook[["Transaction", StoredTable], FeatureNote | None]()
        # What to add to the private menu that a player opens with More at their own table.
        self.menu_entry = Hook[["Transaction", Place, PlayerId], FeatureNote | None]()
        # The titles and designs with which to draw `stored.table.dealt`.
        self.decor = Hook[["Transaction", StoredTable], Decor | None]()
        # Where the owner of a qualifying table stands among the other entrants.
        self.standing = Hook[["Transaction", StoredTable], Standing | None]()
        # How many of a member's chips the feature holds, away from any table.
        self.staked_elsewhere = Hook[["Transaction", int, PlayerId], Chips]()
        # How many chips a member has earned, and has yet to claim.
        self.unclaimed = Hook[["Transaction", int, PlayerId], Chips]()
        # How many chips to add to a member's daily. The last argument is the server's daily.
        self.daily_bonus = Hook[["Transaction", int, PlayerId, Chips], Chips]()

        # Members

        # Some of a member's rounds for server chips have been graded. The oldest comes first.
        self.rounds_graded = Hook[["Transaction", int, PlayerId, Sequence[GradedSeat]], object]()
        # A player has answered a question in a drill. The last argument is whether they were right.
        self.drill_answered = Hook[["Transaction", int, PlayerId, Drill, bool], object]()
        # A member has won a tournament, alone or in a tie.
        self.tournament_won = Hook[["Transaction", int, PlayerId], object]()
        # A member is claiming their daily. Pay their unclaimed chips now, and return how many.
        self.daily_claimed = Hook[["Transaction", int, PlayerId], Chips]()
        # A reset or an import has replaced a member's balance, so their unclaimed chips must go.
        self.balance_replaced = Hook[["Transaction", int, PlayerId], object]()
        # A member is about to go back to the starting chips. Return any chips of theirs now.
        self.before_reset = Hook[["Transaction", int, PlayerId], object]()
        # A reset has cleared a member's scores and statistics.
        self.record_cleared = Hook[["Transaction", int, PlayerId], object]()
        # A member's own reset is done, so chips that waited for it can be paid.
        self.after_reset = Hook[["Transaction", int, PlayerId], object]()
        # A member has started a break. The last argument is the time at which it ends.
        self.break_started = Hook[["Transaction", int, PlayerId, float], object]()
        # A member was banned or asked to be forgotten, and has been taken off the shared tables.
        self.barred = Hook[["Transaction", int, PlayerId], object]()
        # A member's name may no longer be shown in public, or may be again.
        self.visibility_changed = Hook[["Transaction", int, PlayerId], object]()
        # Runs before each step that erases a member's rounds. It is for a handler that may finish a
        # round, which then has to be erased too.
        self.before_erasure = ErasureHook()
        # Runs once, just before the core deletes the member.
        self.erasure = ErasureHook()

        # Servers

        # A channel was deleted. The last argument is its id.
        self.channel_deleted = Hook[["Transaction", int, int], object]()
        # The bot was removed from a server.
        self.server_removed = Hook[["Transaction", int], object]()
        # One step of each of the features' batch jobs. It returns whether more may be left.
        self.job_steps: dict[BatchJobKind, Callable[[Transaction, int], bool]] = {}
