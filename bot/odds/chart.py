"""A table's strategy chart, worked out from its exact hands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count, groupby, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from bot.game.hand import Kind, Move
from bot.game.rules import Rules
from bot.game.spots import Block, Sheet, Spot, column_of, spot_of
from bot.game.variants import variant_of
from bot.odds.openings import Opening, Openings, showings
from bot.odds.results import Axis, Cell, Chart, Grid, Row
from bot.odds.rules import odds_rules

LONGEST_CHARTED = 6  # Cards. No game pays more for an eighth than for a seventh.
_AXES = (Axis.CARDS_HELD, Axis.UPCARD, Axis.DEALER_TOTAL)  # By the cards that the dealer shows.
# The moves to choose among when the best one is not allowed.
_FALLBACKS = {
    Move.DOUBLE: (Move.STAND, Move.HIT),
    Move.SURRENDER: (Move.STAND, Move.HIT, Move.SPLIT),
}


class Entry(NamedTuple):
    cell: Cell
    hands: list[Opening]  # Those that are looked up here, and have the fewest cards.
    long_hands: list[Opening]  # Those of `cell.hit_from` cards.


def strategy_chart(rules: Rules) -> Chart:
    """The best move from a full shoe, by total and by pair."""
    return _strategy_chart(odds_rules(rules))


@lru_cache(maxsize=256)
def _strategy_chart(rules: Rules) -> Chart:
    cells = {spot: entry.cell for spot, entry in entries(rules).items()}
    sheets = ({s: cell for s, cell in cells.items() if s.sheet is sheet} for sheet in Sheet)
    axis = _AXES[variant_of(rules).dealer_cards_shown]
    return Chart(axis, tuple(_grid(on_sheet) for on_sheet in sheets if on_sheet))


@lru_cache(maxsize=2)
def entries(rules: Rules) -> dict[Spot, Entry]:
    """Every cell, with the hands behind it. It takes `odds_rules`."""
    found: dict[Spot, Entry] = {}
    # A column at a time, as all the long hands at once would take many megabytes.
    for _, column in groupby(showings(rules), lambda each: column_of(each.shown, 2)):
        found |= _entries_in(column)
    return found


def _entries_in(column: Iterable[Openings]) -> dict[Spot, Entry]:
    shortest: list[Opening] = []
    longer: list[Opening] = []
    for openings in column:
        shortest += _shortest_hands(openings)
        if openings.shown and any(s.kind is Kind.TRICK for s in openings.solution.tree.scores):
            longer += (h for size in range(3, LONGEST_CHARTED + 1) for h in openings.longer(size))
    looked_up, by_total, long_ones = _by_spot(shortest), _by_total(shortest), _by_spot(longer)
    found = {}
    for spot, hands in (by_total | looked_up).items():
        if spot.block is Block.PAIR:
            found[spot] = Entry(_cell(hands), hands, [])
            continue
        # A pair that should be split is looked up in its own row, so it has no say here.
        unsplit = [each for each in by_total[spot] if _cell([each]).best is not Move.SPLIT]
        cell = _cell(unsplit or by_total[spot], ruled_out=Move.SPLIT)
        if spot.block is Block.DOUBLED:
            cell = Cell(cell.best)
        long_hands = _hands_to_hit(cell, long_ones.get(spot, []))
        hit_from = len(long_hands[0].hand.cards) if long_hands else None
        found[spot] = Entry(replace(cell, hit_from=hit_from), looked_up.get(spot, []), long_hands)
    return found


def _shortest_hands(openings: Openings) -> Iterator[Opening]:
    dealt = [opening for opening in openings.dealt() if not opening.closed]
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
    """The shortest from which on a hit is always best, unless the cell says so already."""
    found: list[Opening] = []
    for size in sorted({len(each.hand.cards) for each in longer}, reverse=True):
        hands = [each for each in longer if len(each.hand.cards) == size]
        if _cell(hands).best is not Move.HIT:
            break
        if (cell.best if cell.best in hands[0].gains else cell.fallback) is not Move.HIT:
            found = hands
    return found


def average_gains(hands: list[Opening]) -> dict[Move, float]:
    """Of the moves that they all have, with each hand weighted by how often it is played."""
    weights = [hand.chance * hand.play_chance for hand in hands]
    return {
        move: sum(w * hand.gains[move] for w, hand in zip(weights, hands, strict=True))
        / sum(weights)
        for move in Move
        if all(move in hand.gains for hand in hands)
    }


def _cell(hands: list[Opening], ruled_out: Move | None = None) -> Cell:
    gains = {move: gain for move, gain in average_gains(hands).items() if move is not ruled_out}
    best = max(gains, key=gains.__getitem__)
    fallbacks = [move for move in _FALLBACKS.get(best, ()) if move in gains]
    return Cell(best, max(fallbacks, key=gains.__getitem__, default=None))


def _grid(cells: dict[Spot, Cell]) -> Grid:
    sheet, columns = next(iter(cells)).sheet, _aces_last({spot.column for spot in cells})
    blocks = {
        block: tuple(
            Row(value, tuple(cells.get(Spot(block, value, column, sheet)) for column in columns))
            for value in _aces_last(values)
        )
        for block in Block
        if (values := {spot.value for spot in cells if spot.block is block})
    }
    return Grid(sheet, columns, blocks)


def _aces_last(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(numbers, key=lambda number: (number == 1, number)))
