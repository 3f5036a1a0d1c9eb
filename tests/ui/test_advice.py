"""Advice in a refusal works when it is followed."""

import re
from contextlib import suppress

import pytest
from babel.messages.pofile import read_po
from hypothesis import given
from hypothesis import strategies as st

from bot.game import play
from bot.game.hand import Move
from bot.game.parsing.amounts import parse_amount, parse_number, resolve, resolve_number
from bot.game.refusals import AmbiguousAmount, Broke, Refusal
from bot.game.round import Action
from bot.game.spots import Position
from bot.game.variants import PRESETS
from bot.game.view import view_round
from bot.ui.words.extract import TEMPLATE
from bot.ui.words.refusals import explain
from bot.ui.words.vocabulary import move_at, vocabulary_of
from tests.support.pure_table import PureTable, some_command

TYPED = st.from_regex(r"[1-9]\d{0,2}([.,]\d{1,3})?[km%]?|0|all|half|min|lots", fullmatch=True)


def advised(refusal):
    """The amounts that it tells the player to type."""
    text = explain(refusal)
    if isinstance(refusal.why, AmbiguousAmount):
        return re.findall(r"\d+", text)
    return re.findall("`(.*?)`", text) or re.findall(r"imum is ([\d,]+)", text)


def follow(read, typed, tried=()):
    """Every chain of advice ends in success, or in having too little, without a circle."""
    assert typed not in tried
    try:
        read(typed)
    except Refusal as refusal:
        if not isinstance(refusal.why, Broke):
            assert advised(refusal), explain(refusal)
            for suggestion in advised(refusal):
                follow(read, suggestion, (*tried, typed))


@given(TYPED, st.integers(0, 20_000_00), st.sampled_from([1_00, 5_00, 500_00]))
def test_advice_on_a_bet(typed, balance, minimum):
    follow(
        lambda text: resolve(parse_amount(text), balance=balance, minimum=minimum, maximum=5000_00),
        typed,
    )


@given(TYPED)
def test_advice_where_there_is_no_balance_to_take_a_share_of(typed):
    follow(lambda text: resolve_number(parse_number(text), minimum=1_00, maximum=10**14), typed)


def test_a_doubtful_amount_is_not_offered_back():
    with pytest.raises(Refusal) as refusal:
        parse_amount("2,011k")
    assert advised(refusal.value) == ["2011", "2011000"]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_move_that_is_advised_is_allowed(preset):
    game, words, checked = (
        PureTable(PRESETS[preset], chips=10**8),
        vocabulary_of(PRESETS[preset]),
        0,
    )
    for _ in range(600):
        with suppress(Refusal):
            game.do(some_command(game))
        round = game.table.live and game.table.live.round
        for seat in round.waiting() if round else ():
            asked = Position.at(view_round(round), seat)
            allowed = {words.move(move) for move in round.legal(seat)}
            allowed |= {move_at(asked, move) for move in round.legal(seat)}
            for move in set(Move) - set(round.legal(seat)):
                with pytest.raises(Refusal) as refusal:
                    play.act(round, Action(seat, move))
                named = set(re.findall(r"\*\*(.*?)\*\*", explain(refusal.value)))
                assert named - {str(words.moves.get(move))} <= allowed
                checked += 1
    assert checked > 100


async def test_every_command_that_a_message_names_exists(casino):
    known = {
        command.qualified_name for command in casino.bot.tree.walk_commands() if command.parent
    }
    with TEMPLATE.open("rb") as file:
        text = " ".join(str(message.id) for message in read_po(file))
    named = set(re.findall(r"`/(blackjack(?:-admin)?(?: [a-z]+)+)", text))
    assert len(named) > 10
    assert {
        name for name in named if not any(f"{name} ".startswith(f"{each} ") for each in known)
    } == set()
