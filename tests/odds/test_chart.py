from itertools import groupby

import pytest

from bot.game.hand import Move
from bot.game.rules import CLASSIC, Rules
from bot.game.spots import Block, Sheet, Spot
from bot.game.variants import PRESETS, variant_of
from bot.odds.chart import solve_column, solved_spots, strategy_chart
from bot.odds.openings import column_for, showings
from bot.odds.results import Axis

LETTERS = {
    Move.HIT: "H",
    Move.STAND: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    None: "",
}


def lines(chart, block, sheet=0):
    def text(cell):
        return (
            LETTERS[cell.best] + LETTERS[cell.fallback].lower() + str(cell.hit_from or "")
            if cell
            else "."
        )

    return {
        row.value: " ".join(map(text, row.cells))
        for row in chart.grids[sheet].blocks.get(block, ())
    }


def test_classic_is_the_well_known_basic_strategy():
    chart = strategy_chart(CLASSIC)
    assert (chart.axis, *(grid.columns for grid in chart.grids)) == (
        Axis.UPCARD,
        (2, 3, 4, 5, 6, 7, 8, 9, 10, 1),
    )
    hard, soft, pairs = lines(chart, Block.HARD), lines(chart, Block.SOFT), lines(chart, Block.PAIR)
    assert hard[9] == "H Dh Dh Dh Dh H H H H H"
    assert hard[12] == "H H S S S H H H H H"
    assert hard[15] == "S S S S S H H H Rh H"
    assert hard[16] == "S S S S S H H Rh Rh Rh"
    assert soft[18] == "S Ds Ds Ds Ds S S H H H"
    assert pairs[4] == "H H H P P H H H H H"
    assert pairs[9] == "P P P P P S P P S S"
    assert list(pairs) == [2, 3, 4, 5, 6, 7, 8, 9, 10, 1]


def test_the_chart_follows_the_rules():
    assert lines(strategy_chart(Rules(hit_soft_17=True)), Block.PAIR)[8] == "P P P P P P P P P Rp"
    unpeeked = strategy_chart(Rules(peek=False, max_hands=1))
    assert lines(unpeeked, Block.HARD)[11] == "Dh Dh Dh Dh Dh Dh Dh Dh H H"
    assert not lines(unpeeked, Block.PAIR)


def test_pontoon_has_a_column_for_each_number_of_cards():
    chart = strategy_chart(PRESETS["pontoon"])
    assert (chart.axis, *(grid.columns for grid in chart.grids)) == (Axis.CARDS_HELD, (2, 3, 4))
    assert lines(chart, Block.HARD)[16] == "S S Dh"
    assert lines(chart, Block.SOFT)[21] == ". Ds Dh"
    assert lines(chart, Block.PAIR)[1] == "P . ."


def test_spanish_21_counts_the_cards_and_has_the_forfeit():
    chart = strategy_chart(PRESETS["spanish"])
    assert lines(chart, Block.HARD)[15] == "S4 S5 S5 S6 S6 H H H H H"
    assert lines(chart, Block.DOUBLED)[16] == "S S S S S S R R R R"
    assert lines(chart, Block.DOUBLED)[17] == "S S S S S S S S S R"
    moves = [chart.move(Spot(Block.HARD, 15, 2), (Move.HIT, Move.STAND), n) for n in (3, 4, 5)]
    assert moves == [Move.STAND, Move.HIT, Move.HIT]


@pytest.mark.parametrize("preset", ["classic", "single-deck", "free-bet"])
def test_cards_are_not_counted_where_no_long_hand_wins(preset):
    assert not any(entry.cell.hit_from for entry in solved_spots(PRESETS[preset]))


def test_a_charlie_is_worth_drawing_to():
    chart = strategy_chart(Rules(charlie=5))
    assert lines(chart, Block.SOFT)[21] == " ".join(["S4"] * 10)
    assert lines(chart, Block.HARD)[17] == "S S S S S S S S4 S4 S4"


def test_a_free_hand_has_a_sheet_of_its_own():
    chart = strategy_chart(PRESETS["free-bet"])
    assert [grid.sheet for grid in chart.grids] == [Sheet.USUAL, Sheet.FREE_HAND]
    assert lines(chart, Block.HARD)[17] == "S S S S S S S S S S"
    assert lines(chart, Block.HARD, sheet=1)[17] == "S S S S S H H H S H"


def test_double_exposure_has_a_column_for_each_of_the_dealers_totals():
    chart = strategy_chart(PRESETS["double-exposure"])
    columns = [list(grid.columns) for grid in chart.grids]
    assert columns == [[*range(4, 12)], [*range(12, 21)], [*range(12, 21)]]
    assert lines(chart, Block.HARD, sheet=1)[19] == "S S S S S S S H H"
    assert lines(chart, Block.PAIR, sheet=1)[10] == "S P P P P S S S H"


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(charlie=5)])
def test_no_best_move_is_taken_for_a_missed_tap(rules):
    columns = (solve_column(rules, column)[0] for _, column in groupby(showings(rules), column_for))
    for entry in (entry for column in columns for entry in column.values()):
        for each in (*entry.hands, *entry.long_hands):
            best = max(each.gains, key=each.gains.get)
            assert not variant_of(rules).is_plain_mistake(rules, each.hand, each.shown, best), each
