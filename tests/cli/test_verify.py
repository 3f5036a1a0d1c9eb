"""Real rounds from a real database, exported, checked and tampered with."""

import copy
import json
import random
import re
import subprocess
import sys
from contextlib import closing, redirect_stdout, suppress
from io import StringIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.engine import channels, membership
from bot.engine.admin import Admin
from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.features.admin import settings as admin_settings
from bot.features.admin.actions import grant
from bot.features.history import service
from bot.features.history.fairness import VERIFIER
from bot.game.hand import Move
from bot.game.parsing.amounts import parse_amount
from bot.game.records.proof import read_claim
from bot.game.records.record import BadRecord
from bot.game.records.verify import check_round
from bot.game.refusals import Refusal
from bot.game.side_bets import SIDE_BETS
from bot.game.table import commands
from bot.game.table.absences import LONGEST_SIT_OUT_SECONDS
from bot.game.table.modes.home import Terms
from bot.game.table.notices import News
from bot.game.wagers import offers_side_bets
from bot.store.displays import Place
from bot.store.schema import open_writer
from tests.support.pure_table import PEOPLE
from tests.support.stored import submit

MORE_GAMES = (
    {"variant": "spanish", "decks": 1},
    {"variant": "free-bet", "decks": 4},
    {"variant": "double-exposure", "decks": 2},
)
BUSY, QUIET = Place(1, 10), Place(2, 20)


def play_round(tx, place, people, chance):
    takes_side_bets = offers_side_bets(channels.rules_dealt_at(tx, place))
    for person in people:
        side_bets = ((SIDE_BETS[person.id % 2], parse_amount("2")),) if takes_side_bets else ()
        view = submit(tx, place, commands.Bet(person, parse_amount("5"), side_bets=side_bets))
    while view.live or view.window:
        if view.live and chance.random() < 0.9:
            seat, legal = next((i, s.legal) for i, s in enumerate(view.live.round.seats) if s.legal)
            move = Move.SPLIT if Move.SPLIT in legal else chance.choice(legal)
            view = submit(tx, place, commands.Play(view.live.people[seat], move))
        else:
            view = submit(tx, place, commands.Timeout(view.clocks[0].since))
    if any(notice.news is News.TOO_OFTEN_ABSENT for notice in view.notices):
        tx.now += LONGEST_SIT_OUT_SECONDS


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    """It has dry shoes, each game, side bets, a home game, a used-up chain and an erasure."""
    path, chance = tmp_path_factory.mktemp("rounds") / "rounds.db", random.Random(6)
    seven, admin = PEOPLE[:7], Admin(1, PEOPLE[8])
    with closing(open_writer(path)) as db:
        db.execute("BEGIN")
        tx = Transaction(db, 1.8e9, lambda: chance.randbytes(32), Effects(), subscribed_hooks())
        for person in seven:
            grant(tx, admin, person, parse_amount("1m"))
            service.commitments(tx, BUSY, person, f"Seed{person.id % 3}")
        for rules in (
            {"decks": 1, "penetration": 85},
            {"decks": 2},
            *MORE_GAMES,
            {"variant": "pontoon"},
        ):
            admin_settings.set_rules(tx, admin, 0, rules)
            for _ in range(10):
                play_round(tx, BUSY, seven, chance)
        tx.now += 100
        submit(tx, BUSY, commands.OpenHome(seven[0], Terms(rounds=1, first_dealer=seven[0])))
        submit(tx, BUSY, commands.JoinHome(seven[1]))
        submit(tx, BUSY, commands.BeginHome(seven[0]))
        play_round(tx, BUSY, seven[1:2], chance)
        play_round(tx, BUSY, seven[1:2], chance)
        for _ in range(260):
            play_round(tx, QUIET, seven[:1], chance)
        membership.forget(tx, seven[6].id, 1, everywhere=False)
        db.execute("COMMIT")
    return path


@pytest.fixture(scope="module")
def records(database):
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(StringIO()) as out:
        patch.setenv("BLACKJACK_DB", str(database))
        assert main(["export", "rounds"]) == 0
    return [json.loads(line) for line in out.getvalue().splitlines()]


def save(records, **options):
    Path("rounds.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records), **options)
    return "rounds.jsonl"


def test_an_export_verifies_and_replays(cli, records):
    assert any(len(r["proof"]["seen"] + r["cards"]) > 52 for r in records[:10])
    assert any("side_bets" in record for record in records)
    assert records[0]["players"] == ["1", "2", "3", "4", "5", "6", None]
    assert [r["link"] for r in records[-5:]] == [256, 1, 2, 3, 4]
    windows = save(records, encoding="utf-8-sig", newline="\r\n")
    status, out, _ = cli("verify", windows)
    assert status == 0
    assert out.startswith("Verified 322 rounds.\nThe proof depends on 3 starting hashes")
    replayed = map(json.loads, cli("replay", windows)[1].splitlines())
    assert list(replayed) == [{"net": r["net"], "cards_used": len(r["cards"])} for r in records]


def test_one_server_can_be_exported(cli, database, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DB", str(database))
    assert cli("export", "rounds", "--server", 2)[1].count("\n") == 260
    assert cli("export", "rounds", "--server", 3)[0] == 2


def flip(digits):
    return ("1" if digits[0] == "0" else "0") + digits[1:]


def other_card(code):
    return code[:-1] + ("H" if code.endswith("S") else "S")


@pytest.mark.parametrize(
    ("path", "change", "flaw"),
    [
        (("cards", 3), other_card, "draw 3 is recorded as"),
        (("cards",), lambda cards: cards[:-1], "run out"),
        (("proof", "seeds", 0), str.lower, "draw"),
        (("proof", "seeds"), lambda seeds: [",".join(seeds)], "seed is not 1 to 32"),
        (("proof", "secret"), flip, "does not match its hash"),
        (("proof", "secret"), lambda secret: secret * 3, "not 32 bytes"),
        (("proof", "commitment"), flip, "does not match its hash"),
        (("proof", "seen"), lambda seen: seen[::-1], "earlier cards do not follow"),
        (("proof", "seen"), lambda seen: seen * 9, "more copies of a card"),
        (("net", 2), lambda net: net + 0.01, "seat 2 has a result of"),
        (("net",), lambda nets: nets[1:], "one result for each"),
        (("moves",), lambda moves: moves + moves[-1:], "is not allowed"),
        (("moves", -1, "move"), lambda move: "hit" if move != "hit" else "stand", ""),
        (("link",), lambda link: link - 1, "server seed does not follow"),
        (("link",), lambda link: 256, "not from 1 to 13"),
        (("players",), lambda players: players[1:], "one player for each"),
    ],
)
def test_tampering_is_named(cli, records, path, change, flaw):
    changed = copy.deepcopy(records[:13])
    *parents, last = (12, *path)
    holder = changed
    for key in parents:
        holder = holder[key]
    holder[last] = change(holder[last])
    status, out, _ = cli("verify", save(changed))
    assert status == 1
    assert out.startswith("Line 13, round 1-13: ")
    assert flaw in out
    assert "--separately" not in out


def test_a_missing_round_is_noticed_unless_gaps_are_allowed(cli, records):
    file = save(records[10:11] + records[12:13])
    assert "should be 1-12" in cli("verify", file)[1]
    status, out, _ = cli("verify", "--separately", file)
    assert status == 0
    assert "previous round is missing for 1 round," in out


def test_dropping_ids_or_claiming_a_void_hides_nothing(cli, records):
    bare = [{k: v for k, v in record.items() if k not in ("id", "link")} for record in records[:3]]
    assert cli("verify", save(bare))[0] == 0
    assert cli("verify", save([bare[0], bare[2]]))[0] == 1
    assert "but someone won" in cli("verify", save([records[0] | {"void": True}]))[1]
    assert cli("verify", save([]))[0] == 2


def test_the_published_verifier(cli, records):
    page = (Path(__file__).parents[2] / "docs/fairness.md").read_text(encoding="utf-8")
    (script,) = re.findall("```python\n(.*?)```", page, re.DOTALL)
    assert script == VERIFIER.read_text(encoding="utf-8")

    def run(records):
        command = [sys.executable, "-I", "-S", "-c", script, save(records)]
        return subprocess.run(command, capture_output=True, text=True)

    assert run(records).stdout.count("every card follows") == len(records)
    forged = records[0] | {"cards": [other_card(records[0]["cards"][0])]}
    assert "draw 0 should not be" in run([forged]).stderr


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(
        ["AS", "hit", "insure", "NaN", "sNaN", "1e999999999", "1e-999999999", "00" * 32]
    ),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=5,
)


@settings(max_examples=600)
@given(st.data())
def test_a_malformed_record_is_refused_or_checked_but_never_a_crash(records, data):
    record = holder = copy.deepcopy(data.draw(st.sampled_from(records[:30])))
    while True:
        key = data.draw(
            st.sampled_from(list(holder if type(holder) is dict else range(len(holder))))
        )
        if not (holder[key] and type(holder[key]) in (dict, list) and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(json_values)
    line = json.dumps(record)
    line = data.draw(st.sampled_from([line] * 8 + [line[: len(line) // 2], "[" * 5000]))
    try:
        claim = read_claim(line)
    except BadRecord as error:
        assert str(error).isprintable()
        return
    with suppress(Refusal):
        check_round(claim)
        assert claim.void or len(claim.net) == len(claim.script.bets)
