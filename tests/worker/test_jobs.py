import msgspec
import pytest

from bot.game.hand import Move
from bot.game.records.archive import Archive
from bot.game.records.record import Script
from bot.game.records.replay import replay
from bot.game.round import Action
from bot.game.rules import CLASSIC
from bot.game.variants import PRESETS
from bot.worker import jobs
from tests.support.cards import cards


def outcome(rules, dealt, moves=""):
    actions = tuple(Action(0, Move(move)) for move in moves.split())
    nets = replay(Script(rules, (100,), cards(dealt), actions)).nets()
    archive = Archive(rules, (100,), cards(dealt), actions, nets, bytes(32), 1, (), b"", False)
    (only,) = jobs.outcomes({1: msgspec.msgpack.encode(archive)}, 1)[1]
    return only


@pytest.mark.parametrize(
    ("rules", "dealt", "moves", "naturals"),
    [
        (PRESETS["pontoon"], "AS 9H AD 9C KS 10D", "split", 2),
        (CLASSIC, "AS 9H AD 9C KS 10D", "split", 0),
        (CLASSIC, "AS 9H KD 9C", "", 1),
        (CLASSIC, "AS KH KD AC", "", 1),
    ],
)
def test_every_natural_counts(rules, dealt, moves, naturals):
    assert outcome(rules, dealt, moves).naturals == naturals
