"""Round records: one line of JSON that says how a round was played."""

from decimal import Decimal
from typing import TypeVar

import msgspec
from msgspec import Struct

from bot.game.cards import CARDS_BY_CODE
from bot.game.chips import CHIP, Chips
from bot.game.hand import Move
from bot.game.round import Action
from bot.game.rules import CLASSIC, MOST_SEATS, Rules
from bot.game.side_bets import SIDE_BETS, Side, SideWager
from bot.game.wagers import has_side_bets

LARGEST_NUMBER = 10**15

_encoder = msgspec.json.Encoder(decimal_format="number")


class BadRecord(ValueError):
    """The text is not a round record."""


SideBets = tuple[tuple[SideWager, ...], ...]  # Each seat's side bets, or empty if nobody has any.


class Script(Struct, frozen=True):
    """All that it takes to play a round again."""

    rules: Rules
    bets: tuple[Chips, ...]
    cards: bytes
    actions: tuple[Action, ...]
    side_bets: SideBets = ()


class RecordedMove(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The JSON form of a move."""

    seat: int
    move: str
    amount: Decimal | None = None
    timeout: bool = False


class RecordedSideBet(Struct, frozen=True, forbid_unknown_fields=True):
    """The JSON form of a side bet."""

    seat: int
    bet: str
    amount: Decimal


class Record(Struct, frozen=True, kw_only=True):
    """The JSON form of a round. Its amounts are in chips, not hundredths."""

    rules: Rules = CLASSIC
    bets: list[Decimal]
    side_bets: list[RecordedSideBet] = []
    cards: list[str]
    moves: list[RecordedMove] = []

    def script(self) -> Script:
        """The script that replays this record. Raises `BadRecord` if a value is invalid."""
        if not 1 <= len(self.bets) <= MOST_SEATS:
            raise BadRecord(f"a round has 1 to {MOST_SEATS} bets, not {len(self.bets)}")
        bets = tuple(map(_read_bet, self.bets))
        actions = tuple(_read_move(move, bets) for move in self.moves)
        return Script(self.rules, bets, read_cards(self.cards), actions, self._side_bets())

    def _side_bets(self) -> SideBets:
        if not self.side_bets:
            return ()
        if not has_side_bets(self.rules):
            raise BadRecord("these rules have no side bets")
        placed: list[dict[Side, SideWager]] = [{} for _ in self.bets]
        for recorded in self.side_bets:
            _check_seat(recorded.seat, len(placed))
            if (name := recorded.bet.strip().lower()) not in SIDE_BETS:
                raise BadRecord(f"unknown side bet {name!r:.20}; use {', '.join(SIDE_BETS)}")
            if (side := Side(name)) in placed[recorded.seat]:
                raise BadRecord(f"seat {recorded.seat} has two side bets on {side}")
            placed[recorded.seat][side] = SideWager(side, _read_bet(recorded.amount))
        return tuple(tuple(own.values()) for own in placed)


R = TypeVar("R", bound=Record)


def read_record(line: str) -> Script:
    """Read one line of JSON as a script, or raise `BadRecord`."""
    return decode_line(line, Record).script()


def decode_line(line: str, kind: type[R]) -> R:
    """Decode one line of JSON, or raise a `BadRecord` whose message is safe to print."""
    try:
        return msgspec.json.decode(line, type=kind)
    except (ValueError, ArithmeticError, RecursionError) as error:
        # The message can quote the line, which may hold anything.
        cause = ascii(str(error)[:200])[1:-1]
        hint = (
            "" if isinstance(error, msgspec.ValidationError) else "; a record is one line of JSON"
        )
        raise BadRecord(cause + hint) from None


def encode_line(value: object) -> str:
    """One line of JSON, with amounts written exactly."""
    return msgspec.json.format(_encoder.encode(value), indent=0).decode()


def read_cards(codes: list[str]) -> bytes:
    try:
        return bytes(CARDS_BY_CODE[code.strip().upper()] for code in codes)
    except KeyError as error:
        raise BadRecord(f"unknown card {error.args[0]!r:.20}; write cards like AS or 10H") from None


def _read_bet(bet: Decimal) -> Chips:
    if not (_is_ordinary(bet) and bet >= 1 and bet % 1 == 0):
        raise BadRecord(f"a bet is 1 to {LARGEST_NUMBER:,} whole chips, not {bet!s:.20}")
    return int(bet) * CHIP


def _read_move(recorded: RecordedMove, bets: tuple[Chips, ...]) -> Action:
    try:
        move = Move(recorded.move.strip().lower())
    except ValueError:
        raise BadRecord(f"unknown move {recorded.move!r:.20}; use {', '.join(Move)}") from None
    _check_seat(recorded.seat, len(bets))
    amount = recorded.amount
    if amount is None:
        chips = bets[recorded.seat] // 2 if move is Move.INSURE else 0
    elif move is not Move.INSURE:
        raise BadRecord(f"only insure takes an amount, not {move}")
    elif _is_ordinary(amount) and amount == round(amount, 2):
        chips = int(amount * CHIP)
    else:
        chips = 0  # No table sells this amount, so playing it is an illegal move.
    return Action(recorded.seat, move, chips, recorded.timeout)


def _check_seat(seat: int, seats: int) -> None:
    if not 0 <= seat < seats:
        raise BadRecord(f"unknown seat {seat!s:.20}; seats are 0 to {seats - 1}")


def _is_ordinary(number: Decimal) -> bool:
    return number.is_finite() and -LARGEST_NUMBER <= number <= LARGEST_NUMBER
