"""Files of balances, as other bots write them and as people save them."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.parsing.balances import read_balances, rows
from bot.game.parsing.balances.rows import ImportWhy, Problem, WhichBalance, WhichId
from bot.game.refusals import Refusal
from bot.ui.words.refusals.imports import PROBLEMS

A, B, C = 261674810914897931, 116293018742554625, 1061674810914897932
SERVER, OTHER = 555555555555555551, 666666666666666661
CLEAN = {A: 1500_00, B: 1234567_50}


def read(text):
    found = read_balances(text if isinstance(text, bytes) else text.encode(), SERVER)
    balances = {entry.player: entry.chips for entry in found.entries}
    return balances, [(row.number, row.problem) for row in found.unusable]


def red(**bank):
    return json.dumps({"384734293238749": bank})


ACCOUNTS = {A: {"name": "Zoë", "balance": 1500}, B: {"name": "Bob", "balance": 1234567.5}}
USERS = [
    {"rank": "1", "user_id": str(A), "cash": 1000, "bank": 500, "total": 1500},
    {"user_id": str(B), "cash": -0.5, "bank": 1234568},
]


@pytest.mark.parametrize(
    "text",
    [
        f"{A},1500\n{B},1234567.5",
        f"\ufeffUserId,CurrencyAmount\r\n{A},1500\r\n{B},1234567.50\r\n",
        f"Balances, 1 May;;\n\nID;Guthaben;\n;;\n{A};1.500;\n\n{B};1.234.567,50;\n",
        f"sep=;\n{A};1 500\n{B};1\xa0234\xa0567,5",
        f'name,id,coins\n(text),,\n"Lee, Jo",{A},"1,500"\nBo,{B},"$1,234,567.50"',
        f"balance\tuser\n1500\t<@!{A}>\r1234567.5\tuser {B}".encode("utf-16"),
        f"name,id,chips\nZoë,'{A},1.5k\nBo,{B},1234567.5".encode("cp1252"),
        f"1 | {A} | 1500\n2 | {B} | 1234567.5",
        f"{A} 1500\n{B}   1234567.5",
        f"rank,level,id,xp,points\n1,7,{A},9,1500\n2,8,{B},9,1234567.5",
        f"id,cash,bank,total_wins\n{A},1000,500,3\n{B},-0.5,1234568,4",
        f"id,cash,bank,total\n{A},1,1,1500\nid,cash,bank,total\n{B},1,1,1234567.5",
        f"guild_id,user_id,balance\n{SERVER},{A},1500\n{SERVER},{B},1234567.5",
        f"{A},1500\n{B},1234567.5\n{A},1500.00",
        f"id,balance,wins\n{A},1500 coins,3\n{B},🪙1234567.5,4",
        f"id,Wallet,Bank Amount\n{A},1500,\n{B},0.5,1234567",
        f"id,points,daily_amount\n{A},1500,50\n{B},1234567.5,50",
        f"Export,Us,Dec,by Bob\nServer,{SERVER}\nid,balance,wins\n{A},1500,3\n{B},1234567.5,4",
        f"Export, My Server\n{A},Jo,1500\n{B},Bo,1234567.5",
        f"Server Member ID;solde\n{A};1\xa0500 €\n{B};1\xa0234\xa0567,50 €".encode("cp1252"),
        json.dumps([{"user_id": str(A), "balance": 1500}, USERS[1]]),
        json.dumps(USERS),
        json.dumps({"users": USERS, "total_pages": 1}, indent=2).encode("utf-8-sig"),
        red(MEMBER={SERVER: ACCOUNTS, OTHER: {C: {"balance": 1}}}),
        red(USER=ACCOUNTS),
        red(GLOBAL={"is_global": True}, USER=ACCOUNTS, MEMBER={SERVER: {C: {"balance": 1}}}),
    ],
)
def test_it_reads_like_the_clean_file(text):
    assert read(text) == (CLEAN, [])


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("2.61675E+17,5,", Problem.ROUNDED_ID),
        ("261674810914897000,5,", Problem.ROUNDED_ID),
        ("1061674810914890000.00,5,", Problem.ROUNDED_ID),
        ("alice#1234,5,", Problem.NO_ID),
        ("9999999999999999999,5,", Problem.NO_ID),
        (f"{C},,", Problem.NOT_A_NUMBER),
        (f"{C},all,", Problem.NOT_A_NUMBER),
        (f"{C},1.500,", Problem.AMBIGUOUS),
        (f"{C},1,500,", Problem.EXTRA_CELLS),
        (f"{C},about 5,", Problem.NOT_A_NUMBER),
        (f"{C},5+,", Problem.NOT_A_NUMBER),
        (f"{C},1.23457E+11,", Problem.ROUNDED_BALANCE),
        (f"{C},0.001,", Problem.TOO_PRECISE),
        (f"{C},-5,", Problem.NEGATIVE),
        (f"{C},(5),", Problem.NEGATIVE),
        (f"{C},Infinity,", Problem.TOO_LARGE),
        (f"{C},1000000000001,", Problem.TOO_LARGE),
    ],
)
def test_a_row_in_doubt_is_named_and_the_rest_are_read(row, problem):
    assert read(f"id,balance,note\n{A},1500,\n{row}\n{B},1234567.5,") == (CLEAN, [(3, problem)])
    assert set(PROBLEMS) == set(Problem)


def test_a_member_with_two_balances_gets_neither_and_nor_does_another_server():
    conflict = Problem.CONFLICT
    assert read(f"{A},1\n{B},2\n{A},3") == ({B: 200}, [(1, conflict), (3, conflict)])
    assert read(f"{SERVER},{A},1\n{OTHER},{A},2") == ({A: 100}, [(2, Problem.OTHER_SERVER)])


def test_a_heading_is_believed_even_if_most_of_its_cells_are_bad():
    rows = f"id,balance,wins\n{A},NULL,3\n{B},NULL,4\n{C},7,5"
    assert read(rows) == ({C: 700}, [(2, Problem.NOT_A_NUMBER), (3, Problem.NOT_A_NUMBER)])


def test_this_server_is_found_far_down_a_dump_of_several():
    others = "".join(f"{OTHER},{B + n},1\n" for n in range(1, 375))
    assert read(f"guild_id,user_id,balance\n{others}{SERVER},{A},5")[0] == {A: 500}


def test_three_decimals_are_not_taken_for_thousands():
    assert read(f"{A};150.000\n{B};20.000")[0] == {}


def test_unbelievaboats_debts_and_infinities_are_named():
    users = [{"user_id": str(A), "total": "Infinity"}, {"user_id": str(B), "total": -7}, 5]
    assert read(json.dumps(users))[1] == [
        (1, Problem.TOO_LARGE),
        (2, Problem.NEGATIVE),
        (3, Problem.NO_ID),
    ]


def test_ids_that_end_in_zeros_are_trusted_if_chance_explains_them():
    chance = random.Random(1)
    ids = [chance.randrange(10**17, 10**18) & ~chance.choice([0, 4095]) for _ in range(5000)]
    assert sum(each % 1000 == 0 for each in ids) > 1
    balances, unusable = read("".join(f"{each},1\n" for each in ids))
    assert (len(balances), unusable) == (5000, [])
    balances, unusable = read("".join(f"{each - each % 1000},1\n" for each in ids))
    assert (balances, len(unusable)) == ({}, 5000)
    assert read("user 261674810914897000,1") == ({261674810914897000: 100}, [])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", ImportWhy.NO_IDS),
        ("name,balance\nalice,5", ImportWhy.NO_IDS),
        ('{"other": "bot"}', ImportWhy.NO_IDS),
        (f"id,name\n{A},alice", ImportWhy.NO_BALANCES),
        (f"{A},1,500\n{B},2,300", WhichBalance([2, 3])),
        (f"id,balance,total\n{A},1,2", WhichBalance([2, 3])),
        (f"id,coins,bank\n{A},1,2", WhichBalance([2, 3])),
        (f"id,balance,bank\n{A},1,2", WhichBalance([2, 3])),
        (f"{A},{B},5", WhichId([1, 2])),
        (f"guild,user,balance\n{OTHER},{A},5", ImportWhy.OTHER_SERVERS),
        (red(MEMBER={OTHER: ACCOUNTS}), ImportWhy.OTHER_SERVERS),
        (json.dumps(USERS)[:-9], ImportWhy.BROKEN_JSON),
        ("[" * 100_000, ImportWhy.BROKEN_JSON),
        (f'{A},"Jo,5\n{B},Bo,6\n', ImportWhy.BROKEN_CSV),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_in_doubt_is_refused_with_the_cause(text, why):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.why == why


@pytest.mark.parametrize("text", [f"{A},1\n" * 4, json.dumps(USERS * 2)])
def test_too_many_rows_are_refused(monkeypatch, text):
    monkeypatch.setattr(rows, "MOST_ROWS", 3)
    with pytest.raises(Refusal, match="TOO_LARGE"):
        read(text)


@given(st.lists(st.sampled_from([*',;\t "\n\r.[]{}:-\0é', str(A), "500", "1", "id", "balance"])))
def test_anything_is_read_or_refused(pieces):
    try:
        balances, _ = read("".join(pieces))
    except Refusal:
        return
    assert all(0 < player < 2**63 and chips >= 0 for player, chips in balances.items())
