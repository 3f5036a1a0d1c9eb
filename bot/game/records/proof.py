"""Exported round records: a record with its result, and the proof of its deal."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct

from bot.game.cards import CODES
from bot.game.chips import PlayerId, as_decimal
from bot.game.fairness import commitment_to
from bot.game.records.archive import Archive, RoundId
from bot.game.records.record import (
    BadRecord,
    Record,
    RecordedMove,
    RecordedSideBet,
    Script,
    decode_line,
    encode_line,
    read_cards,
)


class Proof(Struct, frozen=True):
    """The exported proof of a deal: the hash, the seeds, and the shoe's earlier cards."""

    commitment: str
    secret: str
    seeds: list[str]
    seen: list[str]


class ExportedRecord(Record, frozen=True, kw_only=True):
    """The JSON form of an exported round: a record with its players, result and proof."""

    id: str | int | None = None
    players: tuple[str | None, ...] = ()  # None is someone who has been erased.
    net: tuple[Decimal, ...] = ()
    proof: Proof
    link: int | None = None  # Which link of its chain the server seed is, from 1.
    game: int = 0  # Its series at the table, if it was a home game's.
    void: bool = False


class Claim(NamedTuple):
    """What an exported record says happened."""

    id: RoundId | None
    players: tuple[str | None, ...]  # Each seat's player, if the record names them.
    script: Script
    net: Sequence[Decimal]
    commitment: bytes
    secret: bytes
    seeds: tuple[str, ...]
    seen: bytes
    link: int | None
    series: int
    void: bool


def write_record(
    round_id: RoundId, archive: Archive, players: Sequence[PlayerId], series: int
) -> str:
    """Export a finished round as one line of JSON."""
    moves = [
        RecordedMove(a.seat, a.move, as_decimal(a.amount) if a.amount else None, a.timeout)
        for a in archive.actions
    ]
    side_bets = [
        RecordedSideBet(seat, wager.on, as_decimal(wager.stake))
        for seat, own in enumerate(archive.side_bets)
        for wager in own
    ]
    proof = Proof(
        commitment_to(archive.secret).hex(),
        archive.secret.hex(),
        list(archive.seeds),
        [CODES[card] for card in archive.seen],
    )
    record = {
        "id": str(round_id),
        "players": [str(player) if player else None for player in players],
        "rules": archive.rules,
        "bets": list(map(as_decimal, archive.bets)),
        "cards": [CODES[card] for card in archive.cards],
        "moves": moves,
        "net": list(map(as_decimal, archive.nets)),
        "proof": proof,
        "link": archive.link,
    }
    only_if_set = {"side_bets": side_bets, "game": series, "void": archive.void}
    return encode_line(record | {key: value for key, value in only_if_set.items() if value})


def read_claim(line: str) -> Claim:
    """Read one exported line, or raise `BadRecord`. Whether it is true is left to `verify`."""
    record = decode_line(line, ExportedRecord)
    proof = record.proof
    try:
        commitment, secret = bytes.fromhex(proof.commitment), bytes.fromhex(proof.secret)
    except ValueError:
        raise BadRecord("the commitment and the secret are written in hexadecimal") from None
    if not all(net.is_finite() for net in record.net):
        raise BadRecord("each net is a number of chips")
    return Claim(
        id=RoundId.parse(str(record.id)),
        players=record.players,
        script=record.script(),
        net=record.net,
        commitment=commitment,
        secret=secret,
        seeds=tuple(proof.seeds),
        seen=read_cards(proof.seen),
        link=record.link,
        series=record.game,
        void=record.void,
    )
