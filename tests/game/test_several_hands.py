"""One player's two or three hands at their own table."""

import random

import pytest
from msgspec.structs import replace

from bot.game.chips import AccountKind
from bot.game.hand import Move
from bot.game.parsing.amounts import parse_amount
from bot.game.records.archive import RoundId, archive_of
from bot.game.records.proof import read_claim, write_record
from bot.game.records.verify import Flaw, check_round
from bot.game.refusals import (
    BelowMinimum,
    Broke,
    CannotAffordMove,
    CannotMove,
    HandsAboveMaximum,
    HandsOverBalance,
    InsuranceRange,
    Refusal,
    SideBetRange,
    SideBetsOverBalance,
    Why,
)
from bot.game.round import Phase
from bot.game.rules import CLASSIC
from bot.game.table.commands import (
    Bet,
    Close,
    DealNow,
    Play,
    PlayerReset,
    SetHands,
    SetSeed,
    TakeHint,
    Void,
)
from bot.game.table.modes.solo import SoloHouse
from bot.game.table.parts import Result, SessionTotals
from bot.game.variants import PRESETS
from bot.game.wagers import offers_side_bets
from tests.support.pure_table import PEOPLE, PureTable

ALICE = PEOPLE[0]
# The deal goes round the hands and the dealer twice. The hands are 20, 12 and 17.
AGAINST_A_NINE = "KS 10S 9S 9H QS 2S 8S 10H"
AGAINST_AN_ACE = "KS 10S 9S AH QS 2S 8S"


def own_table(hands=3, chips=1000_00, rules=CLASSIC, seed=0):
    game = PureTable(rules, chips, seed)
    game.table = replace(game.table, bank=SoloHouse())
    game.do(SetHands(ALICE, hands))
    return game


def free_chips(game):
    return game.holdings(AccountKind.WALLET)[ALICE.id]


def opening_bets(game):
    return [seat.bet for seat in game.table.dealt.round.seats]


def refused(action, *arguments):
    with pytest.raises(Refusal) as caught:
        action(*arguments)
    return caught.value.why


@pytest.mark.parametrize("hands", [2, 3])
@pytest.mark.parametrize("preset", PRESETS)
def test_several_hands_play_just_like_neighbouring_seats(preset, hands):
    rules, chooser = PRESETS[preset], random.Random(f"{preset} {hands}")
    own, shared = own_table(hands, 10**9, rules, hands), PureTable(rules, 10**9, hands)
    neighbours = PEOPLE[:hands]
    for game in (own, shared):
        game.do(SetSeed(ALICE.id, "lucky"))
    for _ in range(40):
        bets = [chooser.randint(5, 99), *([2, 3] if offers_side_bets(rules) else [])]
        own.bet(ALICE, *bets)
        for person in neighbours:
            shared.bet(person, *bets)
        if shared.table.window:
            for person in neighbours:
                shared.do(DealNow(person))
        while live := shared.table.live:
            waiting = live.round.waiting()
            legal = live.round.legal(waiting[0])
            move = Move.SPLIT if Move.SPLIT in legal else chooser.choice(legal)
            own.move(ALICE, move)
            for seat in waiting:
                shared.move(neighbours[seat], move)
        assert own.table.dealt.round == shared.table.dealt.round
        wallets = shared.holdings(AccountKind.WALLET)
        assert free_chips(own) - 10**9 == sum(wallets[each.id] - 10**9 for each in neighbours)
    assert not +own.holdings(AccountKind.ESCROW)
    assert own.table.player(ALICE.id).session.rounds == 40
    assert own.table.player(ALICE.id).session.net == free_chips(own) - 10**9


@pytest.mark.parametrize(
    ("typed", "chips", "each"),
    [
        ("100", 1000, 100),
        ("min", 1000, 5),
        ("all", 1000, 333),
        ("half", 1000, 166),
        ("30%", 1000, 100),
        ("all", 9000, 1666),
        ("1666", 9000, 1666),
    ],
)
def test_a_number_goes_on_each_hand_and_a_part_of_the_balance_is_shared(typed, chips, each):
    game = own_table(chips=chips * 100)
    game.bet(ALICE, typed)
    assert opening_bets(game) == [each * 100] * 3


@pytest.mark.parametrize(
    ("typed", "chips", "why"),
    [
        ("334", 1000, HandsOverBalance(3, 1000_00, 333_00)),
        ("150%", 1000, HandsOverBalance(3, 1000_00, 333_00)),
        ("1667", 9000, HandsAboveMaximum(3, 5000_00, 1666_00)),
        ("2000", 1000, HandsAboveMaximum(3, 5000_00, 333_00)),
    ],
)
def test_a_bet_too_large_for_three_hands_names_one_that_works(typed, chips, why):
    game = own_table(chips=chips * 100)
    assert refused(game.bet, ALICE, typed) == why
    game.bet(ALICE, why.most_each // 100)
    assert opening_bets(game) == [why.most_each] * 3


def test_the_minimum_is_for_each_hand():
    assert refused(own_table(chips=20_00).bet, ALICE, "half") == BelowMinimum(5_00)
    assert refused(own_table(chips=4_00).bet, ALICE, "min") == Broke(4_00, 5_00)


@pytest.mark.parametrize(
    ("chips", "max_bet", "hands"), [(15, 15, 3), (14, 99, 2), (5, 99, 1), (99, 14, 2), (99, 5, 1)]
)
def test_fewer_hands_are_dealt_if_the_minimum_does_not_fit_on_all(chips, max_bet, hands):
    game = own_table(chips=chips * 100, rules=replace(CLASSIC, max_bet=max_bet))
    game.bet(ALICE, 5)
    assert opening_bets(game) == [5_00] * hands
    assert game.table.hands == 3


def test_side_bets_go_on_every_hand():
    game = own_table(chips=100_00)
    assert refused(game.bet, ALICE, 30, 4) == SideBetsOverBalance(102_00, 100_00)
    assert isinstance(refused(game.bet, ALICE, 10, 11), SideBetRange)
    game.bet(ALICE, 20, 5, "all")
    stakes = [[wager.stake for wager in seat.side_bets] for seat in game.table.dealt.round.seats]
    assert stakes == [[5_00, 8_00]] * 3


def test_a_repeated_bet_goes_on_the_hands_now_chosen(stack):
    game = own_table(chips=20000_00)
    game.bet(ALICE, 1000)
    game.do(Void())
    game.do(Bet(ALICE, times=2))
    assert opening_bets(game) == [1666_00] * 3
    game.do(Void())
    asked = game.table.terms_since
    game.do(SetHands(ALICE, 2))
    assert refused(game.do, Bet(ALICE, asked=asked)) is Why.TERMS_CHANGED
    game.do(Bet(ALICE))
    assert opening_bets(game) == [1666_00] * 2


def test_only_an_own_table_deals_several_hands_and_at_most_three():
    assert refused(PureTable(CLASSIC).do, SetHands(ALICE, 2)) is Why.STALE
    assert refused(own_table, 4) is Why.STALE
    assert refused(own_table, 0) is Why.STALE


@pytest.mark.parametrize(
    ("typed", "chips", "shares"),
    [
        ("max", 1000, [50_00, 50_00, 50_00]),
        ("100", 1000, [33_34, 33_33, 33_33]),
        ("0.02", 1000, [1, 1, 0]),
        ("0", 1000, [0, 0, 0]),
        ("max", 360, [20_00, 20_00, 20_00]),
    ],
)
def test_one_answer_insures_every_hand(stack, typed, chips, shares):
    game = own_table(chips=chips * 100)
    stack(f"{AGAINST_AN_ACE} KH")
    game.bet(ALICE, 100)
    assert game.view().live.premiums[0] == min(150_00, (chips - 300) * 100)
    game.do(Play(ALICE, Move.INSURE, parse_amount(typed)))
    assert [seat.insurance for seat in game.table.dealt.round.seats] == shares
    assert free_chips(game) == (chips - 300) * 100 + 2 * sum(shares)


def test_insurance_is_limited_for_all_hands_together(stack):
    game = own_table(chips=400_00)
    stack(f"{AGAINST_AN_ACE} 5H")
    game.bet(ALICE, 100)
    for typed in ("150.01", "-1"):
        insure = Play(ALICE, Move.INSURE, parse_amount(typed))
        assert refused(game.do, insure) == InsuranceRange(150_00)
    too_dear = refused(game.do, Play(ALICE, Move.INSURE, parse_amount("101")))
    assert isinstance(too_dear, CannotAffordMove)
    assert refused(game.move, ALICE, Move.HIT).obstacle is Why.INSURANCE_FIRST
    game.move(ALICE, Move.DECLINE)
    game.move(ALICE, Move.STAND)
    too_late = refused(game.move, ALICE, Move.INSURE)
    assert isinstance(too_late, CannotMove)
    assert too_late.obstacle is Why.INSURANCE_NOT_OFFERED


def test_a_hint_and_a_tap_are_for_one_hand_even_if_the_next_has_the_same_cards(stack):
    game = own_table(hands=2)
    stack("KS KS 9H 8S 8S 10H")
    game.bet(ALICE, 100)
    game.do(TakeHint(ALICE))
    seen = game.table.version
    game.move(ALICE, Move.STAND)
    assert refused(game.do, Play(ALICE, Move.STAND, seen=seen)) is Why.STALE
    game.move(ALICE, Move.STAND)
    assert [action.hinted for action in game.table.dealt.round.actions] == [True, False]


def test_a_timeout_finishes_the_hands_that_are_left(stack):
    game = own_table()
    stack(AGAINST_A_NINE)
    game.bet(ALICE, 100)
    game.move(ALICE, Move.STAND)
    game.time_out()
    dealt = game.table.dealt
    assert (dealt.nets, dealt.timed_out) == ((100_00, -100_00, -100_00), (1, 2))
    assert dealt.results() == (Result(ALICE, -100_00, timed_out=True),)
    assert set(dealt.sessions) == {SessionTotals(rounds=1, net=-100_00, streak=-1)}
    game.do(PlayerReset(ALICE.id))
    assert set(game.table.dealt.sessions) == {SessionTotals()}


@pytest.mark.parametrize("ending", ["timeout", "close"])
def test_an_absent_player_declines_insurance_and_every_hand_is_finished(stack, ending):
    game = own_table()
    stack(f"{AGAINST_AN_ACE} 6H")
    game.bet(ALICE, 100)
    game.time_out() if ending == "timeout" else game.do(Close(at_once=True))
    assert game.table.dealt.nets == (100_00, -100_00, 0)
    assert free_chips(game) == 1000_00


def test_a_void_refunds_every_hand(stack):
    game = own_table()
    stack(f"{AGAINST_AN_ACE} 6H")
    game.bet(ALICE, 100, 5, 5)
    game.move(ALICE, Move.INSURE)
    game.move(ALICE, Move.SPLIT)
    assert game.table.staked() == {ALICE.id: 580_00}
    game.do(Void())
    assert (game.table.dealt.round.phase, free_chips(game)) == (Phase.VOID, 1000_00)


def test_a_record_names_the_player_for_each_hand_and_has_their_seed_once():
    game = own_table()
    game.do(SetSeed(ALICE.id, "lucky"))
    game.bet(ALICE, 100)
    if game.table.live:
        game.time_out()
    dealt = game.table.dealt
    ids = [person.id for person in dealt.people]
    claim = read_claim(write_record(RoundId(1, 1), archive_of(dealt), ids, 0))
    assert (claim.players, claim.seeds) == (("1", "1", "1"), ("lucky",))
    check_round(claim)
    assert refused(check_round, claim._replace(seeds=("lucky", "lucky"))) is Flaw.SEEDS
