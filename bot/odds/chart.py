"""A table's strategy chart, worked out from its exact hands."""

from collections import defaultdict
from functools import lru_cache

from bot.game.cards import Total, points
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.odds.counts import TWENTY_ONE
from bot.odds.limits import check_priceable
from bot.odds.openings import Opening, Openings, shown_cards
from bot.odds.results import Axis, Cell, Chart, Limit, Row, Unpriced
from bot.odds.rules import odds_rules

UPCARD_ORDER = (*range(2, 11), 1)
# The moves to choose among when the best one is not allowed.
_FALLBACKS = {
    Move.DOUBLE: (Move.STAND, Move.HIT),
    Move.SURRENDER: (Move.STAND, Move.HIT, Move.SPLIT),
}


def strategy_chart(rules: Rules) -> Chart:
    """The best first move from a full shoe, by total and by pair."""
    return _strategy_chart(odds_rules(rules))


@lru_cache(maxsize=8)
def open_hands(rules: Rules) -> tuple[Axis, dict[int, list[Opening]]]:
    """The hands that have a decision in each of the chart's columns. It takes `odds_rules`."""
    check_priceable(rules)
    showing = variant_of(rules).dealer_cards_shown
    if showing > 1:
        raise Unpriced(Limit.CHART_COLUMNS)
    columns: dict[int, list[Opening]] = {}
    if not showing:
        axis, openings = Axis.CARDS_HELD, Openings(rules, ())
        for size in range(2, TWENTY_ONE):
            if not (hands := _open_hands(openings, size)):
                break
            columns[size] = hands
    else:
        axis = Axis.UPCARD
        upcards = {points(card): card for (card,) in shown_cards(rules)}
        for up in sorted(upcards, key=UPCARD_ORDER.index):
            columns[up] = _open_hands(Openings(rules, (upcards[up],)), 2)
    return axis, columns


@lru_cache(maxsize=256)
def _strategy_chart(rules: Rules) -> Chart:
    axis, columns = open_hands(rules)
    totals = [_total_cells(hands) for hands in columns.values()]
    hard, soft = (
        _rows([{t.value: cell for t, cell in cells.items() if t.soft == soft} for cells in totals])
        for soft in (False, True)
    )
    pairs = _rows([_pair_cells(hands) for hands in columns.values()])
    aces_last = tuple(sorted(pairs, key=lambda row: UPCARD_ORDER.index(row.value)))
    return Chart(axis, tuple(columns), hard, soft, aces_last)


def _open_hands(openings: Openings, size: int) -> list[Opening]:
    return [opening for opening in openings.of_size(size) if not opening.closed]


def _total_cells(hands: list[Opening]) -> dict[Total, Cell]:
    by_total = defaultdict(list)
    for opening in hands:
        by_total[opening.hand.total].append(opening)
    cells = {}
    for total, alike in by_total.items():
        # A pair that should be split is looked up in its own row, so it has no say here.
        unsplit = [opening for opening in alike if _cell([opening]).best is not Move.SPLIT]
        cells[total] = _cell(unsplit or alike, ruled_out=Move.SPLIT)
    return cells


def _pair_cells(hands: list[Opening]) -> dict[int, Cell]:
    by_points = defaultdict(list)
    for opening in hands:
        if Move.SPLIT in opening.gains:
            by_points[points(opening.hand.cards[0])].append(opening)
    return {value: _cell(alike) for value, alike in by_points.items()}


def _cell(hands: list[Opening], ruled_out: Move | None = None) -> Cell:
    """The move that gains most over these hands, each weighted by how often it is played."""
    gains = {
        move: sum(hand.chance * hand.play_chance * hand.gains[move] for hand in hands)
        for move in Move
        if move is not ruled_out and all(move in hand.gains for hand in hands)
    }
    best = max(gains, key=gains.__getitem__)
    fallbacks = [move for move in _FALLBACKS.get(best, ()) if move in gains]
    return Cell(best, max(fallbacks, key=gains.__getitem__, default=None))


def _rows(columns: list[dict[int, Cell]]) -> tuple[Row, ...]:
    values = sorted({value for cells in columns for value in cells})
    return tuple(Row(value, tuple(cells.get(value) for cells in columns)) for value in values)
