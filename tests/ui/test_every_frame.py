"""What holds for every state of every kind of table, found by seeded random play."""

import itertools
import re
from contextlib import suppress
from fractions import Fraction

import pytest
from msgspec.structs import replace

from bot.game.hand import Move
from bot.game.parsing.amounts import exactly
from bot.game.refusals import Refusal
from bot.game.table.commands import BeginHome, Bet, DealNow, JoinHome, Leave, OpenHome, Play
from bot.game.table.modes.home import Terms
from bot.game.table.modes.solo import SoloHouse
from bot.game.variants import PRESETS, VARIANTS
from bot.game.view import reveal_steps
from bot.ui.discord.taps import pause_between
from bot.ui.table import felt
from bot.ui.table.message import round_in, table_message
from bot.ui.table.style import PLAIN, SPOKEN, TERSE, card_text
from tests.support.pure_table import PEOPLE, PureTable, some_command
from tests.wire.messages import walk
from tests.wire.player import tap_on

GAMES = ["european", *(next(iter(variant.presets)) for variant in VARIANTS.values())]
MODES = ["in-order", "together", "home", "solo", "three hands"]
ALICE = PEOPLE[0]
KNOWN_SINCE_THE_DEAL = re.compile(r"(Pairs|21\+3) [+−]| \+ [\d,]+ free|dealer's 22 is a push")


@pytest.fixture(params=itertools.product(GAMES, MODES), ids="-".join)
def games(request):
    """Yields the same table after each of its changes."""
    preset, mode = request.param
    rules = replace(PRESETS[preset], turns="together" if mode == "together" else "in-order")
    game = PureTable(replace(rules, hints="off" if preset == "european" else "basic"), chips=10**8)

    def states():
        is_own = mode in ("solo", "three hands")
        if is_own:
            game.table = replace(game.table, bank=SoloHouse(), hands=1 if mode == "solo" else 3)
        yield game
        if mode == "home":
            for command in (
                OpenHome(ALICE, Terms(rounds=30)),
                *map(JoinHome, PEOPLE[1:4]),
                BeginHome(ALICE),
            ):
                game.do(command)
                yield game
        for _ in range(500):
            command = some_command(game, idle=False)
            if is_own and not isinstance(command, Play):
                command = Bet(ALICE, exactly(5_00))
            with suppress(Refusal):
                game.do(command)
                yield game
        assert len(game.ended) > 5

    return states()


def rows_of(drawn):
    """The lower row first, as Discord holds the foot of a message still."""
    _, *rows = drawn
    return [row["components"] for row in reversed(rows)]


def all_that_is_shown(frame):
    dealt = round_in(frame)
    messages = [table_message(frame, [style]).to_components() for style in (PLAIN, TERSE, SPOKEN)]
    return messages, felt.scene_of(dealt), felt.description(dealt)


def command_of(button):
    match button["custom_id"].split(":"):
        case "move", move, _:
            return Play(ALICE, Move(move))
        case "quick-stand", _:
            return Play(ALICE, Move.STAND)
        case "seat", "leave", _:
            return Leave(ALICE)
        case "seat", "deal", _:
            return DealNow(ALICE)
        case "seat", "again" | "halve" | "twice" as how, _:
            return Bet(ALICE, times=Fraction(1 if how == "again" else 2))
        case "first-bet", chips, _:
            return Bet(ALICE, exactly(int(chips)))
    return None


def test_the_buttons_are_few_lit_and_keep_their_places(games):
    question = earlier = None
    for game in games:
        frame = game.frame()
        rows, view = rows_of(table_message(frame, [PLAIN]).to_components()), frame.view
        buttons = [button for row in rows for button in row]
        assert len(rows) <= 3
        assert len(buttons) <= 8
        assert sum(button["disabled"] for button in buttons) <= 3
        assert any(button["style"] != 2 and not button["disabled"] for button in buttons)
        asked = (view.asked_since, view.terms_since, view.takes_bets, game.table.rounds_dealt)
        alone = bool(
            view.live and len(set(view.live.people)) == 1
        )  # Their own move may rename a button.
        places = [[(alone or each["label"], each["custom_id"]) for each in row] for row in rows]
        if asked == question:
            for now, then in zip(places, earlier, strict=False):
                assert all(a == b for a, b in zip(now, then, strict=False))
        question, earlier = asked, places


def test_a_second_tap_on_the_same_spot_never_stakes_surrenders_or_leaves(games):
    before, drawn_before = [], None
    for game in games:
        drawn = table_message(game.frame(), [PLAIN]).to_components()
        rows = rows_of(drawn)
        for then, now in itertools.chain(*map(zip, before, rows)):
            first, second = command_of(then), command_of(now)
            # Insurance is asked once, so a second Insure finds nothing to answer.
            costly = isinstance(second, Bet | Leave) or (
                isinstance(second, Play)
                and second.move in (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
            )
            has_a_seat = first and not isinstance(first, Leave)
            bets_as_before = isinstance(second, Bet) and then["label"] == now["label"]
            is_lit = not (then["disabled"] or now["disabled"])
            if has_a_seat and costly and is_lit and not bets_as_before:
                taps = tap_on(drawn_before, then["label"]), tap_on(drawn, now["label"])
                assert pause_between(*taps) > 1, (then["label"], now["label"])
        before, drawn_before = rows, drawn


def test_nothing_that_is_shown_depends_on_a_face_down_card(games):
    for game in games:
        if live := game.table.live:
            real, shown, round = game.table, all_that_is_shown(game.frame()), live.round
            face_up = round.dealer_shows
            others = [(card + 17) % 52 for card in round.dealer.cards[len(face_up) :]]
            round = replace(round, dealer=replace(round.dealer, cards=(*face_up, *others)))
            game.table = replace(real, dealt=replace(live, round=round))
            assert all_that_is_shown(game.frame()) == shown
            game.table = real


def test_no_step_of_a_reveal_shows_a_later_card_or_a_result(games):
    steps_seen = 0
    for game in games:
        frame = game.frame()
        if not (dealt := frame.view.dealt):
            continue
        steps = reveal_steps(dealt.round)
        assert len(steps) <= 2
        for cards in steps:
            steps_seen += 1
            messages, scene, description = all_that_is_shown(frame._replace(dealer_cards=cards))
            text = "".join(part.get("content", "") for part in walk(messages[1]))
            held = [c for seat in dealt.round.seats for hand in seat.hands for c in hand.cards]
            public = [*dealt.round.dealer.cards[:cards], *held]
            assert scene.dealer.cards == dealt.round.dealer.cards[:cards]
            assert sum(map(text.count, "♠♥♦♣")) == len(public)
            assert all(card_text(card) in text for card in public)
            assert description.split(". ")[0].count(" of ") == cards
            text = KNOWN_SINCE_THE_DEAL.sub("", text)
            text += str(replace(scene, motto=""))  # The motto gives a rule, not a result.
            assert not any(sign in text for sign in ("+", "−", "push", "balance", "stack"))
    assert steps_seen
