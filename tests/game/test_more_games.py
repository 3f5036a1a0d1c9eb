"""What the stock cases leave out of Spanish 21, Free Bet, Double Exposure and side bets."""

import random
from fractions import Fraction

import pytest
from msgspec.structs import replace

from bot.game.chips import AccountKind
from bot.game.hand import Move
from bot.game.parsing.options import RULE_OPTIONS
from bot.game.play import act, deal
from bot.game.refusals import NoSideBets, Refusal, SideBetRange, SideBetsOverBalance, Why
from bot.game.round import Action
from bot.game.rules import CLASSIC, GAME_KEYS, Rules
from bot.game.shoe import StackedShoe
from bot.game.side_bets import Line, Side, line_of
from bot.game.table.commands import (
    BeginHome,
    Bet,
    ChangeRules,
    ClearBet,
    JoinHome,
    JoinLine,
    OpenHome,
    Void,
)
from bot.game.table.modes.home import Terms
from bot.game.tournament import tournament_rules
from bot.game.variants import PRESETS, VARIANTS
from bot.game.wagers import offers_side_bets
from tests.support.cards import cards
from tests.support.pure_table import PEOPLE, PureTable

ALICE, BOB = PEOPLE[:2]
PAIRS_AND_SMALL_CARDS = cards("AS AH AD 2S 2H 3S 4S 5S 5H 6S 7S 8S 8H JS KH")


def course(rules, seed):
    """All that could be done in one round, and how it ended."""
    chance = random.Random(seed)
    round = deal(rules, [100_00], StackedShoe(bytes(chance.choices(PAIRS_AND_SMALL_CARDS, k=90))))
    offered = []
    while legal := round.legal(0):
        offered.append(legal)
        move = Move.SPLIT if Move.SPLIT in legal else chance.choice(legal)
        round = act(round, Action(0, move, 50_00 * (move is Move.INSURE)))
    return offered, round.nets(), offers_side_bets(rules), round.variant.largest_win(rules)


@pytest.mark.parametrize("name", [name for name in VARIANTS if name != "blackjack"])
def test_an_option_that_a_game_does_not_list_changes_nothing(name):
    rules = Rules(variant=name)
    usual = [course(rules, seed) for seed in range(150)]
    for key in set(GAME_KEYS) - set(VARIANTS[name].options):
        for value in set(RULE_OPTIONS[key].values) - {getattr(rules, key)}:
            changed = replace(rules, **{key: value})
            assert [course(changed, seed) for seed in range(150)] == usual, key


@pytest.mark.parametrize(
    ("three", "line"),
    [
        ("AS 2H 3D", Line.STRAIGHT),
        ("QS KS AS", Line.STRAIGHT_FLUSH),
        ("KS AS 2S", Line.FLUSH),
        ("KS AH 2S", None),
        ("9S 9S 10S", Line.FLUSH),
        ("9S 9S 9H", Line.THREE_OF_A_KIND),
        ("10S JH KD", None),
    ],
)
def test_only_the_best_poker_hand_counts(three, line):
    assert line_of(Side.THREE_CARD, cards(three)) is line


def held(game, person=ALICE):
    kinds = AccountKind.WALLET, AccountKind.ESCROW
    return tuple(game.holdings(kind)[person.id] / 100 for kind in kinds)


def placed(game, person=ALICE):
    return tuple(chips // 100 for chips in game.table.player(person.id).bets.amounts())


def test_a_free_stake_needs_no_chips(stack):
    stack("4S 6H 4D 10C 5S 10S 6S 10H 10D")
    game = PureTable(PRESETS["free-bet"])
    game.bet(ALICE, "all")
    game.time_out()
    for move in (Move.SPLIT, Move.DOUBLE, Move.DOUBLE):
        assert held(game) == (0, 1000)
        game.move(ALICE, move)
    assert held(game) == (5000, 0)


def test_side_bets_are_staked_changed_and_returned_with_the_bet():
    game = PureTable(CLASSIC)
    game.bet(ALICE, 100, 10, 20)
    assert held(game) == (870, 130)
    game.bet(ALICE, 600, 0, "max")
    assert (placed(game), held(game)) == ((600, 0, 400), (0, 1000))
    game.do(ClearBet(ALICE))
    assert held(game) == (1000, 0)
    game.bet(ALICE, 100, 10)
    game.do(ChangeRules(Rules(side_bets=False)))
    assert held(game) == (1000, 0)


def test_a_void_returns_a_side_bet_that_hit(stack):
    stack("9H 10S 9H 9C")
    game = PureTable(CLASSIC)
    game.bet(ALICE, 100, 10)
    game.time_out()
    game.do(Void())
    assert held(game) == (1000, 0)


@pytest.mark.parametrize(
    ("rules", "amounts", "why"),
    [
        (CLASSIC, (100, 101), SideBetRange(Side.PAIRS, 100_00)),
        (CLASSIC, (100, 0, -1), SideBetRange(Side.THREE_CARD, 100_00)),
        (CLASSIC, (100, 1.5), Why.NOT_WHOLE),
        (CLASSIC, (900, 60, 60), SideBetsOverBalance(1020_00, 1000_00)),
        (CLASSIC, ("all", "min"), SideBetsOverBalance(1001_00, 1000_00)),
        *(
            (rules, (100, 1), NoSideBets(rules))
            for rules in (
                Rules(decks=3),
                Rules(side_bets=False),
                PRESETS["spanish"],
                tournament_rules(CLASSIC),
            )
        ),
    ],
)
def test_a_bad_side_bet_stakes_nothing(rules, amounts, why):
    game = PureTable(rules)
    with pytest.raises(Refusal) as refused:
        game.bet(ALICE, *amounts)
    assert (refused.value.why, held(game)) == (why, (1000, 0))


def test_a_home_game_has_no_side_bets():
    game = PureTable(CLASSIC)
    for command in (
        OpenHome(ALICE, Terms(first_dealer=ALICE, rules=CLASSIC)),
        JoinHome(BOB),
        BeginHome(ALICE),
    ):
        game.do(command)
    with pytest.raises(Refusal, match="NoSideBets"):
        game.bet(BOB, 10, 1)


@pytest.mark.parametrize(
    ("times", "rules", "expected"),
    [
        (1, CLASSIC, (100, 1, 100)),
        (Fraction(1, 2), CLASSIC, (50, 1, 50)),
        (2, CLASSIC, (200, 2, 200)),
        (2, Rules(max_bet=150), (150, 2, 150)),
    ],
)
def test_side_bets_repeat_where_they_can(stack, times, rules, expected):
    stack("AS 9H KD 7C")
    game = PureTable(CLASSIC)
    game.bet(ALICE, 100, 1, 100)
    game.time_out()
    game.do(ChangeRules(rules))
    stack("AS 9H KD 7C")
    game.do(Bet(ALICE, times=Fraction(times)))
    assert game.table.last_bets[ALICE.id].amounts() == tuple(100 * chips for chips in expected)


def test_a_bet_is_not_repeated_without_its_side_bets(stack):
    stack("AS 9H KD 7C")
    game = PureTable(CLASSIC)
    game.bet(ALICE, 100, 1, 100)
    game.time_out()
    game.do(ChangeRules(PRESETS["double-exposure"]))
    with pytest.raises(Refusal, match="NO_EARLIER_BET"):
        game.do(Bet(ALICE))


def test_side_bets_wait_in_line_with_the_bet():
    game = PureTable(Rules(seats=1))
    game.bet(ALICE, 10)
    with pytest.raises(Refusal) as full:
        game.bet(BOB, 50, 5, 7)
    game.do(JoinLine(BOB, full.value.why.offer.bets))
    game.do(ClearBet(ALICE))
    game.time_out()
    game.do(Bet(BOB))
    assert game.table.last_bets[BOB.id].amounts() == (50_00, 5_00, 7_00)
