"""The house at a tournament's tables: each entrant's own, and the final."""

from msgspec import Struct

from bot.game.chips import Chips, PlayerId, TournamentId
from bot.game.people import Person
from bot.game.table.banks.house import House
from bot.game.table.banks.solo import SoloHouse
from bot.game.tournament import Status


class Qualifier(SoloHouse, frozen=True, tag="qualifier"):
    tournament: TournamentId
    hands_left: int  # Any that is in play among them.
    broke: bool = False

    def has_entrants(self) -> bool:
        return True

    def is_finished(self) -> bool:
        return self.broke or not self.hands_left

    def takes_bets(self, *, live: bool) -> bool:
        return not (live or self.is_finished())


class Standing(Struct, frozen=True):
    """How an entrant is doing against the rest."""

    tournament: TournamentId
    status: Status
    stack: Chips
    hands_left: int
    place: int  # 0 unless they are placed.
    entrants: int  # Those who are placed.
    to_beat: Chips | None  # For the last seat in the final, or the last prize if there is no final.
    has_final: bool
    ends_at: float


class Finalist(Struct, frozen=True, omit_defaults=True):
    person: Person
    stacks: tuple[Chips, ...]  # At the start, and after each hand.
    timeouts: int = 0  # In a row.
    dropped: bool = False  # By a kick, a ban, a break or an erasure.
    arrived: bool = False  # They have said that they are here, at least once.


class Final(House, frozen=True, tag="final"):
    tournament: TournamentId
    finalists: tuple[Finalist, ...]  # The best qualifier first.
    hands: int
    played: int = 0
    begun: bool = False
    asking: PlayerId | None = None  # Whose bet the clock is running for.
    over: bool = False
    called_off: bool = False

    def people(self) -> tuple[Person, ...]:
        return tuple(finalist.person for finalist in self.finalists)

    def named(self) -> tuple[Person, ...]:
        return self.people()

    def holds(self, player: PlayerId) -> bool:
        return not self.over and any(
            f.person.id == player and not f.dropped for f in self.finalists
        )

    def awaits_newcomers(self) -> bool:
        return False

    def has_open_seats(self) -> bool:
        return False

    def has_entrants(self) -> bool:
        return True

    def is_finished(self) -> bool:
        return self.over

    def takes_bets(self, *, live: bool) -> bool:
        return self.begun and not (live or self.over)

    def in_betting_order(self) -> list[Finalist]:
        """The first seat moves left after each hand."""
        first = self.played % len(self.finalists)
        return [*self.finalists[first:], *self.finalists[:first]]
