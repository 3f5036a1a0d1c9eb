from bot.game.hand import Move
from bot.game.rules import CLASSIC, Rules
from bot.game.variants import PRESETS
from bot.odds.chart import strategy_chart
from bot.odds.results import Axis

LETTERS = {
    Move.HIT: "H",
    Move.STAND: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    None: "",
}


def lines(rows):
    def text(cell):
        return LETTERS[cell.best] + LETTERS[cell.fallback].lower() if cell else "."

    return {row.value: " ".join(map(text, row.cells)) for row in rows}


def test_classic_is_the_well_known_basic_strategy():
    chart = strategy_chart(CLASSIC)
    assert (chart.axis, chart.columns) == (Axis.UPCARD, (2, 3, 4, 5, 6, 7, 8, 9, 10, 1))
    hard, soft, pairs = lines(chart.hard), lines(chart.soft), lines(chart.pairs)
    assert hard[9] == "H Dh Dh Dh Dh H H H H H"
    assert hard[12] == "H H S S S H H H H H"
    assert hard[15] == "S S S S S H H H Rh H"
    assert hard[16] == "S S S S S H H Rh Rh Rh"
    assert soft[18] == "S Ds Ds Ds Ds S S H H H"
    assert pairs[4] == "H H H P P H H H H H"
    assert pairs[9] == "P P P P P S P P S S"
    assert list(pairs) == [2, 3, 4, 5, 6, 7, 8, 9, 10, 1]


def test_the_chart_follows_the_rules():
    assert lines(strategy_chart(Rules(hit_soft_17=True)).pairs)[8] == "P P P P P P P P P Rp"
    unpeeked = strategy_chart(Rules(peek=False, max_hands=1))
    assert lines(unpeeked.hard)[11] == "Dh Dh Dh Dh Dh Dh Dh Dh H H"
    assert unpeeked.pairs == ()


def test_pontoon_has_a_column_for_each_number_of_cards():
    chart = strategy_chart(PRESETS["pontoon"])
    assert (chart.axis, chart.columns) == (Axis.CARDS_HELD, (2, 3, 4))
    assert lines(chart.hard)[16] == "S S Dh"
    assert lines(chart.soft)[21] == ". Ds Dh"
    assert lines(chart.pairs)[1] == "P . ."
