"""Past rounds, seeds, and checking a round from inside the bot."""

from typing import NamedTuple

from bot.engine import channels, gate, solo, tables, wallets
from bot.engine.reports import PAGE
from bot.engine.transaction import Transaction
from bot.features.history.refusals import HistoryWhy
from bot.features.tournaments import seats
from bot.game.chips import PlayerId
from bot.game.fairness import CHAIN_LENGTH
from bot.game.people import Person
from bot.game.records import verify
from bot.game.records.archive import RoundId
from bot.game.records.proof import read_claim, write_record
from bot.game.refusals import Refusal, Why
from bot.game.table.commands import SetSeed
from bot.store import history
from bot.store.displays import Place
from bot.store.history import PastRound
from bot.store.ledger_reports import NEWEST
from bot.store.tables import StoredTable, load_if_readable


class Commitment(NamedTuple):
    """The hash that locks in a table's cards, and one player's seed at that table."""

    round: RoundId  # The round whose server seed it commits to.
    digest: bytes
    live: bool  # Whether that round is dealt, and so past taking a new seed.
    rounds_left: int
    seed: str | None
    lapsed: bool


class Commitments(NamedTuple):
    """The commitments of the tables that a player can use."""

    shared: Commitment
    solo: Commitment
    tournament: Commitment | None


class Reader(NamedTuple):
    """A member who asks to see a round."""

    server_id: int
    id: PlayerId
    is_admin: bool


class CheckedRound(NamedTuple):
    """A round, its record, and what the check of that record found."""

    past: PastRound
    record: str
    flaw: Refusal | None
    early_chain: bool


class Proof(NamedTuple):
    """A checked round, and the hash that its table has for the round to come."""

    checked: CheckedRound
    upcoming: Commitment | None  # None if the table is gone.


def commitments(tx: Transaction, place: Place, person: Person, seed: str | None) -> Commitments:
    """The commitments of the tables that the player can use, after setting any seed at each.

    The channel's table and their solo table are made now if need be. A seed is never carried to a
    table that is made later, because a host who knew the seed could choose that table's chain.
    """
    shared, own = channels.find_or_create(tx, place), solo.find_or_create(tx, place, person.id)
    contested = seats.tables_of(tx, place.server_id, person.id)[:1]
    if seed is not None:
        gate.check_member(tx, place.server_id, person.id)
        wallets.enrol(tx, place.server_id, person)
        for table_id in (shared, own, *contested):
            tables.run(tx, tables.load(tx, table_id), SetSeed(person.id, seed.strip()), wake=False)
    return Commitments(
        _commitment(tables.load(tx, shared), person.id),
        _commitment(tables.load(tx, own), person.id),
        _commitment(tables.load(tx, contested[0]), person.id) if contested else None,
    )


def _commitment(stored: StoredTable, player: PlayerId) -> Commitment:
    table = stored.table
    links_spent = table.chain.revealed + (1 if table.live else 0)
    return Commitment(
        RoundId(stored.id, table.committed_round),
        table.chain.commitment,
        bool(table.live),
        CHAIN_LENGTH - links_spent,
        table.seeds.get(player),
        player in table.lapsed_seeds,
    )


def page(tx: Transaction, server_id: int, player: PlayerId, before: int) -> list[PastRound]:
    """A page of the player's rounds, plus one more round if there is another page."""
    return history.of_player(tx.db, server_id, player, before, PAGE + 1)


def newer_page(tx: Transaction, server_id: int, player: PlayerId, before: int) -> int | None:
    """The `before` of the next newer page, or None if this page is the newest."""
    if before == NEWEST:
        return None
    return history.position_after(tx.db, server_id, player, before, PAGE) or NEWEST


def find(tx: Transaction, reader: Reader, typed_id: str | None) -> PastRound:
    """A round of this server's that the reader may see; with no id, their own last."""
    if typed_id is None:
        if last := history.of_player(tx.db, reader.server_id, reader.id, NEWEST, 1):
            return last[0]
        raise Refusal(HistoryWhy.NO_ROUNDS_YET)
    round_id = RoundId.parse(typed_id)
    if not (round_id and (past := history.find(tx.db, reader.server_id, round_id))):
        raise Refusal(HistoryWhy.NO_SUCH_ROUND)
    is_own = any(person.id == reader.id for person in past.people)
    if past.is_private and not (is_own or reader.is_admin):
        raise Refusal(Why.PRIVATE_ROUND)
    return past


def make_public(tx: Transaction, round_id: RoundId) -> None:
    """Open a round to every member, because the channel has been shown it."""
    history.make_public(tx.db, round_id)


def check(tx: Transaction, reader: Reader, typed_id: str | None) -> CheckedRound:
    """Verify a round, from the same record text that the player is given."""
    past = find(tx, reader, typed_id)
    previous = history.find(tx.db, reader.server_id, RoundId(past.id.table, past.id.number - 1))
    record = record_of(past)
    claim = read_claim(record)
    try:
        verify.check_round(claim)
        link = previous and verify.check_follows(read_claim(record_of(previous)), claim)
    except Refusal as flaw:
        return CheckedRound(past, record, flaw, False)
    return CheckedRound(past, record, None, link is verify.Succession.EARLY_CHAIN)


def proof(tx: Transaction, reader: Reader, round_id: str) -> Proof:
    """All that the "Provably fair" page shows of a round."""
    checked = check(tx, reader, round_id)
    stored = load_if_readable(tx.db, checked.past.id.table)
    return Proof(checked, _commitment(stored, reader.id) if stored else None)


def record_of(past: PastRound) -> str:
    """A round's record, as one line of JSON."""
    return write_record(past.id, past.archive, [person.id for person in past.people], past.series)
