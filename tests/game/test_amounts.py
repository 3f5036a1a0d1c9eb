import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.parsing.amounts import parse_amount, resolve, resolve_insurance
from bot.game.refusals import AboveMaximum, AmbiguousAmount, BelowMinimum, OverBalance, Refusal, Why

with (Path(__file__).parents[1] / "cases/amounts.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))

CAUSES = {
    "that it could mean 1 or 1000": AmbiguousAmount,
    "whole chips": Why.NOT_WHOLE,
    "the minimum": BelowMinimum,
    "the maximum": AboveMaximum,
    "the balance": OverBalance,
    "the maximum or the forms that work": Why.NOT_AN_AMOUNT,
    "the forms that work": Why.NOT_AN_AMOUNT,
}


def outcome(typed, balance=2400_50, maximum=5000_00):
    try:
        return resolve(parse_amount(typed), balance=balance, minimum=5_00, maximum=maximum) / 100
    except Refusal as refusal:
        return refusal.why if isinstance(refusal.why, Why) else type(refusal.why)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["typed"])
def test_cases(case):
    expected = int(case["bet"]) if case["bet"] else CAUSES[case["refusal_names"]]
    assert outcome(case["typed"]) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1.000.000", 1_000_000),
        ("1,000,000.00", 1_000_000),
        ("1.000,00", 1000),
        ("1'000", 1000),
        ("1\u202f000", 1000),
        ("1,00,000", 100_000),
        ("\u200e100", 100),
        ("١٠٠", 100),
        ("100€", 100),
        (".5k", 500),
        ("0.125k", 125),
        ("1.250m", 1_250_000),
        ("2.5KK", 2_500_000),
        ("1E+3", 1000),
        ("1,125e3", 1125),
        ("1e-1", Why.NOT_WHOLE),
        ("1e99", AboveMaximum),
        ("2e3k", Why.NOT_AN_AMOUNT),
        ("2k coins!", 2000),
        ("1.000.", AmbiguousAmount),
        ("!", Why.NOT_AN_AMOUNT),
        ("1,250k", AmbiguousAmount),
        ("12.500", AmbiguousAmount),
        ("7,5", Why.NOT_WHOLE),
        ("10 20", Why.NOT_AN_AMOUNT),
        ("1,000,5", Why.NOT_AN_AMOUNT),
        ("10²", Why.NOT_AN_AMOUNT),
        ("", Why.NOT_AN_AMOUNT),
        ("9" * 5000, Why.NOT_AN_AMOUNT),
        ("-5%", BelowMinimum),
    ],
    ids=lambda value: str(value)[:20],
)
def test_other_ways_of_writing_numbers(typed, expected):
    assert outcome(typed, balance=10**12, maximum=10**11) == expected


@pytest.mark.parametrize("typed", ["all", "half", "75%", "max"])
def test_shares_are_held_to_the_maximum(typed):
    assert outcome(typed, balance=1_000_000_00) == 5000


@pytest.mark.parametrize(
    ("typed", "balance", "expected"),
    [("half", 900_00, 2_50), ("all", 1_25, 1_25), ("0.01", 900_00, 1), ("1,5", 900_00, 1_50)],
)
def test_insurance_is_in_hundredths(typed, balance, expected):
    assert resolve_insurance(parse_amount(typed), balance=balance, maximum=2_50) == expected


@given(st.text("0123456789.,_ kKm%$-+e'") | st.text())
def test_any_text_is_a_legal_bet_or_a_refusal(typed):
    result = outcome(typed)
    assert not isinstance(result, float) or (5 <= result <= 2400 and result % 1 == 0)
