import json
import subprocess
import sys
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*rounds.jsonl"))
LINES = [line for file in CASES for line in file.read_text().splitlines()]
TIE = {"bets": [100], "cards": ["10S", "10H", "8D", "8C"], "moves": [{"seat": 0, "move": "stand"}]}
PAIRS = {"seat": 0, "bet": "pairs", "amount": 10}
ACE_UP = TIE | {"cards": ["10S", "AH", "9D", "KC"]}


@pytest.fixture
def replay(cli):
    def run(content):
        Path("rounds.jsonl").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return cli("replay", "rounds.jsonl")

    return run


@pytest.mark.parametrize("line", LINES, ids=lambda line: json.loads(line)["name"])
def test_case(replay, line):
    assert replay(line) == (0, json.dumps(json.loads(line)["expect"]) + "\n", "")


def insure(amount):
    return ACE_UP | {"moves": [{"seat": 0, "move": "insure", "amount": amount}]}


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (TIE | {"moves": []}, {"error": "unfinished"}),
        (TIE | {"cards": ["10S"]}, {"error": "unfinished"}),
        (TIE | {"moves": [{"seat": 0, "move": "hit"}] * 2}, {"error": "unfinished"}),
        (TIE | {"moves": TIE["moves"] * 2}, {"error": "illegal_move", "at": 1}),
        (TIE | {"bets": [10**12], "cards": ["10s"] * 4}, {"net": [0], "cards_used": 4}),
        (
            TIE | {"rules": {"decks": 1}, "side_bets": [PAIRS | {"amount": 500}]},
            {"net": [-500], "cards_used": 4},
        ),
        (insure(0.01), {"net": [-99.98], "cards_used": 4}),
        (insure(0.015), {"error": "illegal_move", "at": 0}),
        (insure(0), {"error": "illegal_move", "at": 0}),
        (insure(-5), {"error": "illegal_move", "at": 0}),
        (insure(1e300), {"error": "illegal_move", "at": 0}),
    ],
)
def test_results(replay, record, expected):
    status, out, _ = replay(json.dumps(record))
    assert (status, json.loads(out)) == (0, expected)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": [{"seat": 0, "move": "fold"}]}, "unknown move 'fold'"),
        ({"moves": [{"seat": 1, "move": "hit"}]}, "unknown seat 1"),
        ({"moves": [{"seat": -1, "move": "hit"}]}, "unknown seat -1"),
        ({"cards": ["1S"]}, "unknown card '1S'"),
        ({"rules": {"jokers": 2}}, "jokers"),
        ({"rules": {"decks": 9}}, "decks"),
        ({"bets": [0]}, "a bet is 1 to"),
        ({"bets": [1.5]}, "whole chips"),
        ({"bets": []}, "1 to 7 bets"),
        ({"side_bets": [PAIRS | {"bet": "lucky"}]}, "unknown side bet 'lucky'"),
        ({"side_bets": [PAIRS | {"bet": "insurance"}]}, "unknown side bet"),
        ({"side_bets": [PAIRS | {"seat": 1}]}, "unknown seat 1"),
        ({"side_bets": [PAIRS | {"amount": 0.5}]}, "whole chips"),
        ({"side_bets": [PAIRS, PAIRS]}, "two side bets on pairs"),
        ({"side_bets": [PAIRS], "rules": {"variant": "spanish"}}, "no side bets"),
        ({"note": "x" * 70_000}, "longer than"),
    ],
)
def test_a_line_that_is_no_record(replay, change, cause):
    status, out, err = replay(f"{json.dumps(TIE)}\n{json.dumps(TIE | change)}")
    assert (status, out.count("\n"), err.count("\n")) == (2, 1, 1)
    assert err.startswith("Line 2: ")
    assert cause in err


def test_files_saved_on_windows(replay):
    text = f"{json.dumps(TIE)}\r\n\r\n{json.dumps(TIE)}\r\n"
    assert replay(text.encode("utf-8-sig"))[1].count('"net": [0]') == 2
    assert "not UTF-8" in replay(text.encode("utf-16"))[2]


def test_standard_input():
    command = [sys.executable, "-m", "bot", "replay", "-"]
    done = subprocess.run(command, input=json.dumps(TIE), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, '{"net": [0], "cards_used": 4}\n')
