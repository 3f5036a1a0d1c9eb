import json
import re

import pytest


def test_a_game(cli):
    assert json.loads(cli("odds", "--json")[1]) == {"ev": pytest.approx(-0.003303, abs=2e-5)}
    status, out, _ = cli("odds", "--preset", "Pontoon", "--rule", "Decks = 1")
    assert status == 0
    assert "House edge" in out
    assert "Surrender" not in out


def test_index_plays(cli):
    plays = json.loads(cli("odds", "--indices", "--rule", "surrender=no", "--json")[1])
    assert plays[:2] == [
        {"hand": "insurance", "upcard": "A", "move": "insure", "index": 3},
        {"hand": "hard 16", "upcard": "10", "move": "stand", "index": 0},
    ]
    assert {"hand": "pair 10", "upcard": "5", "move": "split", "index": 5} in plays
    assert {"hand": "hard 12", "upcard": "6", "move": "stand", "index": -1} in plays
    assert {"soft 17", "pair A"} <= {play["hand"] for play in plays}
    assert all(type(play["index"]) is int for play in plays)
    status, out, _ = cli("odds", "--indices")
    assert status == 0
    assert re.search(r"hard 16 +10 +0.\d+ +Hit +Stand at 0 or more, if you can't surrender", out)


def test_a_hand(cli):
    answer = json.loads(cli("odds", "--hand", "8, 8", "--upcard", "k", "--json")[1])
    assert answer["best"] == "split"
    assert set(answer["ev"]) == {"hit", "stand", "double", "split", "surrender"}
    assert "Twist" in cli("odds", "--preset", "pontoon", "--hand", "10 4")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--preset vegas", "downtown"),
        ("--rule decks=9", "1 to 8"),
        ("--rule decks", "KEY=VALUE"),
        ("--rule min_bet=9k", "above max_bet"),
        ("--preset pontoon --rule peek=no", "no effect on Pontoon"),
        ("--hand 8,8", "--upcard"),
        ("--upcard 5", "--hand"),
        ("--indices --hand 8,8", "Leave out --hand"),
        ("--indices --preset pontoon", "Pontoon has no Hi-Lo index plays"),
        ("--indices --json --preset double-exposure", "has no Hi-Lo index plays"),
        ("--indices --rule penetration=0", "shuffled before every round"),
        ("--hand soft8 --upcard 5", "at least 12"),
        ("--hand 8,X --upcard 5", "Unknown card 'X'"),
        ("--hand 10,10,5 --upcard 5", "no decision"),
    ],
)
def test_bad_usage(cli, arguments, cause):
    status, out, err = cli("odds", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Th,6s", "10,6"),
        ("K♠ 6♦", "10,6"),
        ("88", "8,8"),
        *((a7, "A,7") for a7 in ("A7", "A-7", "ace,7")),
    ],
)
def test_a_hand_as_people_write_it(cli, typed, clean):
    answers = [cli("odds", "--hand", hand, "--upcard", "9") for hand in (typed, clean)]
    assert answers[0] == answers[1]
    assert answers[0][0] == 0


@pytest.mark.parametrize(
    ("total", "move"),
    [("soft 18", "hit"), ("16", "surrender"), ("soft 12", "split"), ("Hard 11", "double")],
)
def test_a_total_gets_the_charts_move(cli, total, move):
    assert json.loads(cli("odds", "--hand", total, "--upcard", "10", "--json")[1])["best"] == move


def test_the_chart(cli):
    rows = [" ".join(line.split()) for line in cli("odds", "--chart")[1].splitlines()]
    assert {"16 S S S S S H H R R R", "9,9 P P P P P S P P S S", "R Surrender, else hit"} <= set(
        rows
    )
    assert "Twist" in cli("odds", "--chart", "--preset", "pontoon")[1]


def test_side_bets(cli):
    def odds(*options):
        return cli("odds", "--side-bet", *options)

    assert json.loads(odds("Pairs", "--json")[1]) == {"ev": pytest.approx(-0.061093247588)}
    assert "3.7039%" in odds("21 + 3", "--rule", "decks=8")[1]
    assert "would not offer it" in odds("three_card", "--preset", "downtown")[1]
    assert "Use pairs or 21+3" in odds("lucky")[2]
    assert "Spanish 21 has no side bets" in odds("pairs", "--preset", "spanish")[2]
    assert "Leave out --hand" in odds("pairs", "--hand", "8,8")[2]


def test_spanish_hands_go_by_their_suits_and_a_10_is_any_ten(cli):
    def odds(hand, upcard="4"):
        out = cli("odds", "--preset", "spanish", "--hand", hand, "--upcard", upcard, "--json")[1]
        return json.loads(out)["ev"]

    assert odds("6S 8S")["hit"] > odds("6H 8H")["hit"] > odds("6H 8S")["hit"]
    assert odds("6,8") == odds("6S 8H")
    assert odds("10,6", "10") == odds("K,6", "Q")


def test_a_game_that_shows_both_cards(cli):
    def odds(upcard):
        return cli(
            "odds", "--preset", "double-exposure", "--hand", "10,9", "--upcard", upcard, "--json"
        )

    assert json.loads(odds("10,10")[1])["best"] == "hit"
    assert "both of the dealer's cards" in odds("10")[2]
    assert "dealer has blackjack" in odds("A,K")[2]
