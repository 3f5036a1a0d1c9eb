"""A table's strategy chart, worked out from its exact hands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count, groupby, takewhile
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.game.hand import HAND_MOVES, Kind, Move
from bot.game.rules import Rules
from bot.game.spots import Block, Sheet, Spot, spot_of
from bot.game.variants import variant_of
from bot.odds.openings import Opening, Openings, Showing, column_for, showings
from bot.odds.packed import Example, Packed, encode_examples
from bot.odds.results import Axis, Cell, Chart, ChartRow, Grid
from bot.odds.rules import RULE_SETS_KEPT, odds_rules
from bot.odds.solver import ranked
from bot.odds.steps import in_steps

LONGEST_CHARTED = 6  # Cards. No game pays more for an eighth than for a seventh.
_AXES = (Axis.CARDS_HELD, Axis.UPCARD, Axis.DEALER_TOTAL)  # By the cards that the dealer shows.
# The moves to choose among when the best one is not allowed.
_FALLBACKS = {
    Move.DOUBLE: (Move.STAND, Move.HIT),
    Move.SURRENDER: (Move.STAND, Move.HIT, Move.SPLIT),
}


class ChartEntry(NamedTuple):
    """A cell of the chart, with the priced hands behind it."""

    cell: Cell
    hands: list[Opening]  # The hands with the fewest cards that are looked up here.
    long_hands: list[Opening]  # The hands that have `cell.hit_from` cards.


class SolvedSpot(Struct, frozen=True, array_like=True):
    """What is kept of a `ChartEntry`: enough for the chart and for the drills."""

    spot: Spot
    cell: Cell
    gains: dict[Move, float]  # The average over `hands`.
    hands: bytes  # Both are from `encode_examples`.
    long_hands: bytes


class SolvedColumn(NamedTuple):
    """One column of the chart, packed for the cache."""

    spots: Packed[SolvedSpot]
    ev_so_far: float  # What this column and those before it add to the game's value.


def strategy_chart(rules: Rules) -> Chart:
    """The best move from a full shoe, by total and by pair."""
    return _strategy_chart(odds_rules(rules))


def solved_spots(rules: Rules) -> list[SolvedSpot]:
    """Every cell of the chart, with the hands behind it."""
    return [each for column in solved_columns(odds_rules(rules)) for each in column.spots.unpack()]


@lru_cache(maxsize=256)
def _strategy_chart(rules: Rules) -> Chart:
    shared: dict[Cell, Cell] = {}  # A chart has hundreds of cells, but few different ones.
    cells = {each.spot: shared.setdefault(each.cell, each.cell) for each in solved_spots(rules)}
    sheets = ({s: cell for s, cell in cells.items() if s.sheet is sheet} for sheet in Sheet)
    axis = _AXES[variant_of(rules).dealer_cards_shown]
    return Chart(axis, tuple(_grid(on_sheet) for on_sheet in sheets if on_sheet))


@lru_cache(maxsize=RULE_SETS_KEPT)
def solved_columns(rules: Rules) -> list[SolvedColumn]:
    """Solve every column, once for the chart, the drills and the house edge.

    `rules` must come from `odds_rules`.
    """
    return in_steps(_solve_columns, rules)


def _solve_columns(rules: Rules) -> Iterator[SolvedColumn]:
    # A column at a time, as all the long hands at once would take many megabytes.
    ev = 0.0
    for _, column in groupby(showings(rules), column_for):
        entries, shares = solve_column(rules, column)
        spots, ev = _pack(entries), sum(shares, ev)
        del entries, shares  # So that a paused solve does not keep them.
        yield SolvedColumn(spots, ev)


def _pack(entries: dict[Spot, ChartEntry]) -> Packed[SolvedSpot]:
    def examples(hands: list[Opening]) -> bytes:
        return encode_examples([Example(each.hand, each.shown, each.chance) for each in hands])

    solved = []
    for spot, (cell, hands, long_hands) in entries.items():
        gains = _average_gains(hands) if hands else {}
        solved.append(SolvedSpot(spot, cell, gains, examples(hands), examples(long_hands)))
    return Packed(list[SolvedSpot], solved)


def solve_column(
    rules: Rules, column: Iterable[Showing]
) -> tuple[dict[Spot, ChartEntry], list[float]]:
    """The column's cells, and what each of its two-card hands adds to the game's value."""
    shares: list[float] = []
    shortest: list[Opening] = []
    longer: list[Opening] = []
    for showing in column:
        openings = Openings(rules, showing)
        dealt = list(openings.dealt())
        shares += map(openings.share_of_game, dealt)
        shortest += _shortest_hands(openings, [each for each in dealt if not each.closed])
        if openings.shown and any(s.kind is Kind.TRICK for s in openings.solution.tree.scores):
            longer += (h for size in range(3, LONGEST_CHARTED + 1) for h in openings.longer(size))
    return _entries(shortest, longer), shares


def _entries(shortest: list[Opening], longer: list[Opening]) -> dict[Spot, ChartEntry]:
    looked_up, by_total, long_ones = _by_spot(shortest), _by_total(shortest), _by_spot(longer)
    found = {}
    for spot, hands in (by_total | looked_up).items():
        if spot.block is Block.PAIR:
            found[spot] = ChartEntry(_cell(hands), hands, [])
            continue
        # A pair that should be split is looked up in its own row, so it has no say here.
        unsplit = [each for each in by_total[spot] if not _should_split(each)]
        cell = _cell(unsplit or by_total[spot], ruled_out=Move.SPLIT)
        if spot.block is Block.DOUBLED:
            cell = Cell(cell.best)
        long_hands = _hands_to_hit(cell, long_ones.get(spot, []))
        hit_from = len(long_hands[0].hand.cards) if long_hands else None
        found[spot] = ChartEntry(
            replace(cell, hit_from=hit_from), looked_up.get(spot, []), long_hands
        )
    return found


def _should_split(hand: Opening) -> bool:
    return Move.SPLIT in hand.gains and _cell([hand]).best is Move.SPLIT


def _shortest_hands(openings: Openings, dealt: list[Opening]) -> Iterator[Opening]:
    if not openings.shown:  # There is a column for each number of cards.
        for hands in (dealt, *takewhile(bool, map(openings.longer, count(3)))):
            yield from hands
        return
    for two_cards, longer in (
        (dealt, openings.longer),
        (openings.free_hands(2), openings.free_hands),
    ):
        yield from two_cards
        yield from longer(3, but={opening.hand.total for opening in two_cards})
    yield from openings.doubled()


def _by_spot(hands: Iterable[Opening], ruled_out: Move | None = None) -> dict[Spot, list[Opening]]:
    by_spot = defaultdict(list)
    for each in hands:
        moves = tuple(move for move in each.gains if move is not ruled_out)
        by_spot[spot_of(each.hand, each.shown, moves)].append(each)
    return by_spot


def _by_total(hands: Iterable[Opening]) -> dict[Spot, list[Opening]]:
    return _by_spot(hands, ruled_out=Move.SPLIT)


def _hands_to_hit(cell: Cell, longer: list[Opening]) -> list[Opening]:
    """The shortest hands from which a hit is always best, unless the cell already says to hit."""
    found: list[Opening] = []
    for size in sorted({len(each.hand.cards) for each in longer}, reverse=True):
        hands = [each for each in longer if len(each.hand.cards) == size]
        if _cell(hands).best is not Move.HIT:
            break
        if (cell.best if cell.best in hands[0].gains else cell.fallback) is not Move.HIT:
            found = hands
    return found


def _average_gains(hands: list[Opening]) -> dict[Move, float]:
    """The average gain of each move that the hands share, weighted by how often each is played."""
    weights = [hand.chance * hand.play_chance for hand in hands]
    shared = set(hands[0].gains).intersection(*(hand.gains for hand in hands))
    return {
        move: sum([w * hand.gains[move] for w, hand in zip(weights, hands, strict=True)])
        / sum(weights)
        for move in HAND_MOVES
        if move in shared
    }


def _cell(hands: list[Opening], ruled_out: Move | None = None) -> Cell:
    gains = {move: gain for move, gain in _average_gains(hands).items() if move is not ruled_out}
    best, _ = ranked(gains)[0]
    fallbacks = [move for move in _FALLBACKS.get(best, ()) if move in gains]
    return Cell(best, max(fallbacks, key=gains.__getitem__, default=None))


def _grid(cells: dict[Spot, Cell]) -> Grid:
    sheet, columns = next(iter(cells)).sheet, _aces_last({spot.column for spot in cells})
    blocks = {
        block: tuple(
            ChartRow(
                value, tuple(cells.get(Spot(block, value, column, sheet)) for column in columns)
            )
            for value in _aces_last(values)
        )
        for block in Block
        if (values := {spot.value for spot in cells if spot.block is block})
    }
    return Grid(sheet, columns, blocks)


def _aces_last(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(numbers, key=lambda number: (number == 1, number)))
