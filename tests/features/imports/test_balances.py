"""Files of balances, as other bots write them and as people save them."""

import json
import random
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.imports import reading as job
from bot.features.imports import store
from bot.features.imports.parsing import columns, json_table
from bot.features.imports.parsing.columns import Answers
from bot.features.imports.parsing.rows import LONGEST_ROW, ImportWhy, Problem, WhichId
from bot.features.imports.refusals import PROBLEMS
from bot.game.refusals import Refusal

A, B, C = 261674810914897931, 116293018742554625, 1061674810914897932
SERVER, OTHER = 555555555555555551, 666666666666666661
CLEAN = {A: 1500_00, B: 1234567_50}


class Asks(Exception):
    """The admin would be asked: about these columns, or about this amount."""


def read(text, *chosen, decimal_mark=None, server=SERVER, names=False):
    """The balances and the unusable rows, if the admin chooses columns by heading or number."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        survey = job.survey(path, server)
        offered = {each.heading or each.index + 1: each.index for each in survey.numbers}
        assert not (chosen and survey.certain)
        answers = Answers(tuple(offered[each] for each in chosen), decimal_mark)
        if not survey.is_settled(answers):
            raise Asks(survey.doubtful_amount(answers) or list(offered))
        reading = job.read(path, survey, answers)
        entries = [entry for part in reading.parts for entry in store.unpack(part)]
        assert entries == sorted(entries)
        balances = {each.player: each.name if names else each.chips for each in entries}
        return balances, [(row.number, row.problem) for row in reading.unusable]


def question(text, *chosen, **options):
    with pytest.raises(Asks) as asked:
        read(text, *chosen, **options)
    return asked.value.args[0]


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
        f",id,gold\n0,{A},1500\n1,{B},1234567.5",
        f"id,gold\n{A},1500,\n{B},1234567.5,",
        f"id;gold\n{A};1.500,- €\n{B};EUR 1.234.567,50",
        f"id,gold\n{A},1.500E+03\n{B},1.2345675E+06",
        f"id,gold\n{A},1.5e3\n{B},1234567.4999999998",
        f"id,user_id,gold\n{C},{A},1500\n{C + 1},{B},1234567.5",
        f"id,gold,joined\n{A},1500,02.01.2018\n{B},1234567.5,2018-01-02",
        f"id,cash,bank,total\n{A},1,1,1500\nid,cash,bank,total\n{B},1,1,1234567.5",
        f"guild_id,user_id,balance\n{SERVER},{A},1500\n{SERVER},{B},1234567.5",
        f"{A},1500\n{B},1234567.5\n{A},1500.00",
        f"id,balance\n{A},1500 coins\n{B},🪙1234567.5",
        f"id,Wallet,Bank\n{A},1500,\n{B},0.5,1234567",
        f"Export,Us,Dec,by Bob\nServer,{SERVER},2026\nid,balance\n{A},1500\n{B},1234567.5",
        f"Export, My Server\n{A},Jo,1500\n{B},Bo,1234567.5",
        f"Server Member ID;solde\n{A};1\xa0500 €\n{B};1\xa0234\xa0567,50 €".encode("cp1252"),
        json.dumps({A: 1500, B: "1,234,567.50"}).encode("utf-16"),
        json.dumps({"guild_id": str(SERVER), "version": 2, "members": ACCOUNTS}),
        json.dumps({SERVER: {"starting_money": 100, "members": ACCOUNTS}}),
        json.dumps({user: {SERVER: account} for user, account in ACCOUNTS.items()}),
        json.dumps({user: {"id": user, **account} for user, account in ACCOUNTS.items()}),
        json.dumps({user: a | {"bag": [{"id": C, "amount": 2}]} for user, a in ACCOUNTS.items()}),
        json.dumps([{"user": {"id": str(user)}, "money": a} for user, a in ACCOUNTS.items()]),
        json.dumps([[A, 1500], [B, 1234567.5]]),
        "\n".join(map(json.dumps, USERS)),
        json.dumps(USERS),
        json.dumps({"users": USERS, "total_pages": 1}, indent=2).encode("utf-8-sig"),
        red(
            GUILD={OTHER: {"default_balance": 5}}, MEMBER={SERVER: ACCOUNTS}, USER={C: ACCOUNTS[A]}
        ),
        red(USER=ACCOUNTS),
        red(GLOBAL={"is_global": True}, USER=ACCOUNTS, MEMBER={SERVER: {C: {"balance": 1}}}),
    ],
)
def test_it_reads_like_the_clean_file(text):
    assert read(text) == (CLEAN, [])


@pytest.mark.parametrize(
    ("text", "offered", "chosen"),
    [
        (
            f"rank,level,id,xp,points\n1,7,{A},9,1500\n2,8,{B},9,1234567.5",
            ["rank", "level", "xp", "points"],
            ["points"],
        ),
        (
            f"id,cash,bank,total_wins\n{A},1000,500,3\n{B},-0.5,1234568,4",
            ["cash", "bank", "total_wins"],
            ["cash", "bank"],
        ),
        (f"id,balance,bank\n{A},1500,\n{B},0.5,1234567", ["balance", "bank"], ["balance", "bank"]),
        (f"id,balance,total\n{A},1,1500\n{B},2,1234567.5", ["balance", "total"], ["total"]),
        (f"id,xp\n{A},1500\n{B},1234567.5", ["xp"], ["xp"]),
        (f"{A},1,1500\n{B},2,1234567.5", [2, 3], [3]),
        (f"id;gold\n{A};1000;500\n{B};1234567,5", ["gold", 3], ["gold", 3]),
        (f"id,Stufe,Geld\n{A},1 lvl,1500\n{B},2 lvl,1234567.5", ["Stufe", "Geld"], ["Geld"]),
        (
            json.dumps([{"user_id": str(A), "balance": 1500}, USERS[1]]),
            ["balance", "cash", "bank"],
            ["balance", "cash", "bank"],
        ),
        (
            json.dumps({A: {"xp": 1, "eco": {"gold": 1500}}, B: {"eco": {"gold": 1234567.5}}}),
            ["xp", "eco.gold"],
            ["eco.gold"],
        ),
    ],
)
def test_with_several_possible_answers_the_admin_picks_the_columns(text, offered, chosen):
    assert question(text) == offered
    assert read(text, *chosen) == (CLEAN, [])


def test_a_column_that_is_empty_for_a_long_way_is_still_asked_about():
    rows = "".join(f"user {B + n},1,NULL\n" for n in range(1000))
    assert question(f"id,cash,savings\n{rows}{A},5,7") == ["cash", "savings"]


CASES = Path(__file__).parents[2] / "cases/balances"
ADDED_UP, PLAIN = [21500, 13345, 250], [1500, 12345, 250]
RIGHT_RESULTS = {
    "list-wallet-bank.json": ([], ADDED_UP),
    "mainbank-shape.json": ([], ADDED_UP),
    "fr-cash-banque.csv": (["Cash", "Banque"], ADDED_UP),
    "en-cash-savings.csv": (["cash", "savings"], ADDED_UP),
    "en-gold-points.csv": (["gold"], PLAIN),
    "de-level-guthaben.csv": (["Guthaben"], PLAIN),
    "list-two-servers.json": ([], [1500]),
    "red-v2-bank-shape.json": ([], PLAIN),
    "list-userId.json": ([], PLAIN),
    "de-google-sheets.csv": ([], PLAIN),
    "float-noise.csv": ([], [1500, 12345.5, 250]),
    "en-accounting.csv": ([], [1500, 12345.5, 0]),
    "negative-total.json": ([], [0, 250]),
}


@pytest.mark.parametrize("path", sorted(CASES.iterdir()), ids=lambda path: path.name)
def test_cases(path):
    chosen, expected = RIGHT_RESULTS[path.name]
    mark = "," if path.name == "de-google-sheets.csv" else None
    balances, _ = read(path.read_bytes(), *chosen, decimal_mark=mark, server=811111111111111117)
    assert [chips / 100 for chips in balances.values()] == expected


@pytest.mark.parametrize(
    ("text", "amount", "if_point", "if_comma"),
    [
        (f"{A},1.500\n{B},250", "1.500", [1.5, 250], [1500, 250]),
        (f"{A};150.000\n{B};20.000", "150.000", [150, 20], [150_000, 20_000]),
        (f"{A};1,500\n{B};250", "1,500", [1500, 250], [1.5, 250]),
        (f"{A},$1.500\n{B},7.5", "1.500", [1.5, 7.5], [1500, 7.5]),
        (f'{A},"1,500"\n{B},2.500', "1,500", [1500, 2.5], [1.5, 2500]),
    ],
)
def test_one_answer_settles_every_doubtful_amount(text, amount, if_point, if_comma):
    assert question(text) == amount
    for mark, expected in ((".", if_point), (",", if_comma)):
        balances, _ = read(text, decimal_mark=mark)
        assert [balances[A] / 100, balances[B] / 100] == expected


def test_a_json_number_is_never_doubtful():
    assert read(f'{{"{A}": 1.500, "{B}": 1E+3, "{C}": 5.5e-17}}')[0] == {A: 150, B: 1000_00, C: 0}


@pytest.mark.parametrize(
    "debt", ["-5", "−5", "–5", "(5)", "($5.00)", "$ (5)", "-🪙5", "5-", "-0.001", "$-", "- €"]
)
def test_a_debt_or_an_accountants_dash_is_0(debt):
    assert read(f"id,gold\n{A},{debt}") == ({A: 0}, [])


def test_names_come_only_from_a_column_of_names():
    text = f"id,note,Name,gold\n{A},cheats,1234,5\n{B},,Zoë,5"
    assert read(text, names=True)[0] == {A: "1234", B: "Zoë"}
    assert read(text.encode("cp1252"), names=True)[0] == {A: "1234", B: ""}
    assert read(text.replace("Name", "x").replace("1234", ""), names=True)[0] == {A: "", B: ""}


def test_a_name_that_was_cut_in_mid_emoji_costs_no_balance():
    assert read(json.dumps({A: {"name": "Zoe\ud83d", "balance": 5}})) == ({A: 500}, [])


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
        (f"{C},{'=' * 60_000}x,", Problem.NOT_A_NUMBER),
        (f"{C},{'0' * 100}5,", Problem.NOT_A_NUMBER),
        (f"{C},5 million,", Problem.NOT_A_NUMBER),
        (f"{C},1,500,", Problem.EXTRA_CELLS),
        (f"{C},about 5,", Problem.NOT_A_NUMBER),
        (f"{C},5+,", Problem.NOT_A_NUMBER),
        (f"{C},1.23457E+11,", Problem.ROUNDED_BALANCE),
        (f"{C},0.001,", Problem.TOO_PRECISE),
        (f"{C},Infinity,", Problem.TOO_LARGE),
        (f"{C},1000000000001,", Problem.TOO_LARGE),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_row_in_doubt_is_named_and_the_rest_are_read(row, problem):
    assert read(f"id,balance,note\n{A},1500,\n{row}\n{B},1234567.5,") == (CLEAN, [(3, problem)])
    assert set(PROBLEMS) == set(Problem)


@pytest.mark.parametrize(
    ("row", "problem"),
    [(f"{C},", Problem.NOT_A_NUMBER), (f"{C},n/a", Problem.NOT_A_NUMBER), ("Al,5", Problem.NO_ID)],
)
def test_a_bad_first_row_is_not_taken_for_a_title(row, problem):
    assert read(f"Balances\n{row}\n{A},1500\n{B},1234567.5") == (CLEAN, [(2, problem)])


def test_a_member_with_two_balances_gets_neither_and_nor_does_another_server():
    conflict = Problem.CONFLICT
    assert read(f"{A},1\n{B},2\n{A},3") == ({B: 200}, [(1, conflict), (3, conflict)])
    assert read(f"{SERVER},{A},1\n{OTHER},{A},2") == ({A: 100}, [(2, Problem.OTHER_SERVER)])
    bank = red(MEMBER={OTHER: {C: {"balance": 1}}, SERVER: ACCOUNTS})
    assert read(bank) == (CLEAN, [(1, Problem.OTHER_SERVER)])


def test_a_heading_is_believed_even_if_most_of_its_cells_are_bad():
    rows = f"id,balance,wins\n{A},NULL,3\n{B},NULL,4\n{C},7,5"
    assert read(rows, "balance") == (
        {C: 700},
        [(2, Problem.NOT_A_NUMBER), (3, Problem.NOT_A_NUMBER)],
    )


def test_this_server_is_found_far_down_a_dump_of_several():
    others = "".join(f"{OTHER},{B + n},1\n" for n in range(1, 375))
    assert read(f"guild_id,user_id,balance\n{others}{SERVER},{A},5")[0] == {A: 500}


def test_unbelievaboats_infinities_are_named():
    users = [{"user_id": str(A), "total": "Infinity"}, {"user_id": str(B), "total": -7}, 5]
    assert read(json.dumps(users)) == ({B: 0}, [(1, Problem.TOO_LARGE), (3, Problem.NO_ID)])


def test_ids_that_end_in_zeros_are_trusted_if_chance_explains_them():
    chance = random.Random(1)
    ids = [chance.randrange(10**17, 10**18) & ~chance.choice([0, 4095]) for _ in range(5000)]
    assert sum(each % 1000 == 0 for each in ids) > 1
    balances, unusable = read("".join(f"{each},1\n" for each in ids))
    assert (len(balances), unusable) == (5000, [])
    balances, unusable = read("".join(f"{each - each % 1000},1\n" for each in ids))
    assert (balances, len(unusable)) == ({}, 5000)
    assert read("user 261674810914897000,1") == ({261674810914897000: 100}, [])
    assert read('{"261674810914897000": 1}') == ({261674810914897000: 100}, [])
    assert read('[{"id": 261674810914897000, "gold": 1}]') == ({}, [(1, Problem.ROUNDED_ID)])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", ImportWhy.NO_IDS),
        ("name,balance\nalice,5", ImportWhy.NO_IDS),
        ('{"other": "bot"}', ImportWhy.NO_IDS),
        (f"id,name\n{A},alice", ImportWhy.NO_BALANCES),
        (f"{A},{B},5", WhichId([1, 2])),
        (f"guild,user,balance\n{OTHER},{A},5", ImportWhy.OTHER_SERVERS),
        (red(MEMBER={OTHER: ACCOUNTS}), ImportWhy.OTHER_SERVERS),
        (json.dumps(USERS)[:-9], ImportWhy.BROKEN_JSON),
        (f'{{"{A}": NaN}}', ImportWhy.BROKEN_JSON),
        (f'{{"{A}": {"9" * 5000}}}', ImportWhy.BROKEN_JSON),
        (f'{{"{A}": 1e{"9" * 30}}}', ImportWhy.BROKEN_JSON),
        (json.dumps({OTHER: ACCOUNTS}), ImportWhy.OTHER_SERVERS),
        (json.dumps({"xp": {A: 1}, "gold": {A: 2}}), ImportWhy.SEVERAL_LISTS),
        (
            json.dumps([{"guild": g, "users": USERS} for g in (SERVER, OTHER)]),
            ImportWhy.SEVERAL_LISTS,
        ),
        (json.dumps([{"id": A, "name": "Zoe"}]), ImportWhy.NO_BALANCES),
        ("[" * 100_000, ImportWhy.NOT_A_TABLE),
        (json.dumps({A: "x" * 2 * LONGEST_ROW}), ImportWhy.NOT_A_TABLE),
        (json.dumps({A: dict.fromkeys(range(600), 1)}), ImportWhy.NOT_A_TABLE),
        (f"```json\n{json.dumps(USERS)}\n```", ImportWhy.BROKEN_JSON),
        (f"{A}\n{B}", ImportWhy.NO_BALANCES),
        (f"{A},1\n" + "x" * LONGEST_ROW, ImportWhy.NOT_A_TABLE),
        (f"{A}" + ",1" * 600, ImportWhy.NOT_A_TABLE),
        (f"{A},1\n" + '"\n",' * LONGEST_ROW, ImportWhy.BROKEN_CSV),
        (f'{A},"Jo,5\n{B},Bo,6\n', ImportWhy.BROKEN_CSV),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_in_doubt_is_refused_with_the_cause(text, why):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.why == why


@pytest.mark.parametrize(
    "file_of",
    [lambda rows: "id,gold\n" + f"{A},1\n" * rows, lambda rows: json.dumps(USERS[:1] * rows)],
)
def test_the_most_rows_are_read_and_one_more_is_refused(monkeypatch, file_of):
    monkeypatch.setattr(columns, "MOST_ROWS", 8)
    monkeypatch.setattr(json_table, "MOST_ROWS", 8)
    assert list(read(file_of(8))[0]) == [A]
    with pytest.raises(Refusal, match="TOO_LARGE"):
        read(file_of(9))


@given(st.lists(st.sampled_from([*',;\t "\n\r.[]{}:-\0é', str(A), "500", "1", "id", "balance"])))
def test_anything_is_read_or_refused(pieces):
    try:
        balances, _ = read("".join(pieces))
    except (Refusal, Asks):
        return
    assert all(0 < player < 2**63 and chips >= 0 for player, chips in balances.items())


TEXTS = st.sampled_from([str(A), str(SERVER), "id", "balance", "name", "total", "1.500", "-", ""])
JSON = st.recursive(
    TEXTS | st.none() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
)


@given(st.dictionaries(TEXTS, JSON) | st.lists(JSON))
def test_any_json_is_read_or_refused(value):
    try:
        balances, _ = read(json.dumps(value), decimal_mark=".")
    except (Refusal, Asks):
        return
    assert all(0 < player < 2**63 and chips >= 0 for player, chips in balances.items())


def test_money_that_is_in_a_list_is_offered_and_not_passed_over():
    text = json.dumps({A: {"wins": 3, "money": [1500, 20]}, B: {"wins": 7, "money": [15, 20]}})
    assert question(text) == ["wins", "money.1", "money.2"]
    assert read(text, "money.1", "money.2") == ({A: 1520_00, B: 35_00}, [])


@pytest.mark.parametrize(
    "rounded", [lambda id: int(float(id)), lambda id: int(Decimal(repr(float(id))))]
)
def test_ids_that_have_been_through_floating_point_are_not_used(rounded):
    ids = [rounded(A + number * 10**15 + number * 7) for number in range(7)]
    balances, unusable = read(json.dumps([{"userId": each, "balance": 5} for each in ids]))
    assert (balances, {problem for _, problem in unusable}) == ({}, {Problem.ROUNDED_ID})
    as_text = [{"userId": str(each), "balance": 5} for each in ids]
    assert len(read(json.dumps(as_text))[0]) == len(ids)


def test_true_ids_whose_counters_are_zero_are_used():
    ids = [A >> 12 << 12, B >> 12 << 12, C >> 12 << 12]
    assert len(read("".join(f"{each},5\n" for each in ids))[0]) == 3
