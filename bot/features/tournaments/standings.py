"""How a tournament stands, for its message and for one entrant."""

from typing import NamedTuple

from bot.engine.transaction import Transaction
from bot.features.tournaments import entrants, store
from bot.features.tournaments.entrants import Entrant
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.store import Tournament
from bot.game.chips import Chips, PlayerId
from bot.game.people import NOBODY
from bot.game.table.modes.tournament import Qualifier, Standing
from bot.game.tournament import (
    FEWEST_ENTRANTS,
    FINALISTS,
    Stage,
    Status,
    TournamentId,
    count_entered,
    shares_of,
)
from bot.store import podiums, restrictions
from bot.store.podiums import Podium, PodiumKind
from bot.store.tables import StoredTable

PAID_PLACES = len(shares_of(0, FINALISTS))
PAST_WINNERS = 10


class Overview(NamedTuple):
    """Everything that a tournament's card shows."""

    tournament: Tournament
    entrants: int
    contenders: int  # The entrants who may still win.
    pot: Chips
    leaders: list[Entrant]
    everyone_is_done: bool
    result: Podium | None


def overview(tx: Transaction, tournament_id: TournamentId) -> Overview | None:
    if not (tournament := store.load(tx.db, tournament_id)):
        return None
    server_id, number = tournament.place.server_id, tournament.number
    counts = entrants.count_by_status(tx.db, tournament_id)
    return Overview(
        tournament,
        count_entered(counts),
        counts[Status.ENTERED] + counts[Status.PLACED],
        entrants.fees(tx.db, tournament_id) + tournament.state.terms.prize,
        [
            _as_shown(tx, server_id, each)
            for each in entrants.leaders(tx.db, tournament_id, FINALISTS)
        ],
        everyone_is_done(tx, tournament),
        podiums.find(tx.db, server_id, PodiumKind.TOURNAMENT, number),
    )


def everyone_is_done(tx: Transaction, tournament: Tournament) -> bool:
    """Whether enough entrants have finished qualifying, and nobody has a hand left to play."""
    return (
        tournament.state.stage is Stage.QUALIFYING
        and not entrants.any_has_hands_to_play(tx.db, tournament.id)
        and entrants.count_placed(tx.db, tournament.id) >= FEWEST_ENTRANTS
    )


def places_that_count(tournament: Tournament) -> int:
    """How many of the best qualifiers reach the final, or win a prize if there is no final."""
    return FINALISTS if tournament.state.terms.final else PAID_PLACES


def standing_of(tx: Transaction, tournament_id: TournamentId, player: PlayerId) -> Standing | None:
    """How an entrant is doing. None for a member who never entered."""
    tournament = store.load(tx.db, tournament_id)
    entrant = entrants.find(tx.db, tournament_id, player)
    if not (tournament and entrant):
        return None
    has_final = bool(tournament.state.terms.final)
    room = places_that_count(tournament)
    place = entrants.place_of(tx.db, entrant) if entrant.status is Status.PLACED else 0
    # The best of the others who would have no place if this entrant had one.
    rival = entrants.leaders(tx.db, tournament_id, 1, skip=room if 0 < place <= room else room - 1)
    return Standing(
        tournament_id,
        entrant.status,
        entrant.stack,
        entrant.hands_left,
        place,
        entrants.count_placed(tx.db, tournament_id),
        rival[0].stack if rival else None,
        has_final,
        tournament.state.ends_at,
    )


def past_results(tx: Transaction, server_id: int) -> list[Podium]:
    """The results of the server's last few tournaments, the latest first."""
    latest = podiums.numbers(tx.db, server_id, PodiumKind.TOURNAMENT)[-PAST_WINNERS:]
    found = (podiums.find(tx.db, server_id, PodiumKind.TOURNAMENT, each) for each in latest[::-1])
    return [podium for podium in found if podium]


def _as_shown(tx: Transaction, server_id: int, entrant: Entrant) -> Entrant:
    is_hidden = restrictions.of(tx.db, server_id, entrant.person.id).hidden
    return entrant._replace(person=NOBODY) if is_hidden else entrant


def at_table(tx: Transaction, stored: StoredTable) -> Standing | None:
    """How the owner of a qualifying table stands. Any other table has no standing."""
    bank = stored.table.bank
    if isinstance(bank, Qualifier) and stored.owner:
        return standing_of(tx, bank.tournament, stored.owner)
    return None


def post_again(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Have every message that may name the player brought up to date."""
    finished = store.post_again(tx.db, server_id, player)
    running = [each.id for each in store.open_in(tx.db, server_id)]
    tx.effects.events.update(map(TournamentChanged, [*finished, *running]))
