import pytest
from msgspec.structs import replace

from bot.game.cards import ALL_CARDS, RANKS, rank
from bot.game.hand import Move
from bot.game.round import Phase
from bot.game.rules import CLASSIC, Rules
from bot.game.variants import PRESETS, variant_of
from bot.game.view import view_round
from bot.odds.advice import advise
from bot.odds.edge import game_ev
from bot.odds.rules import odds_rules
from tests.odds.brute_force import following
from tests.odds.positions import TINY_DECKS
from tests.support.variants import NoTens, register, with_deck

PONTOON = PRESETS["pontoon"]


@pytest.mark.parametrize("name", PRESETS)
def test_playing_the_hints_gives_the_computed_edge(monkeypatch, name):
    """Exactly, over every deal of a tiny deck."""
    variant = with_deck(variant_of(PRESETS[name]), TINY_DECKS[0])
    register(monkeypatch, variant)
    rules = replace(PRESETS[name], variant=variant.name, decks=1, max_hands=2)

    def hint(round):
        if round.phase is Phase.INSURANCE:  # The edge is that of a player who declines.
            return Move.DECLINE
        return advise(view_round(round), 0, counting=False).best

    assert following(rules, hint) == pytest.approx(game_ev(rules), abs=1e-12)


def test_a_deck_without_its_tens_is_priced_like_one_without_its_kings(monkeypatch):
    no_kings = with_deck(NoTens(), bytes(card for card in ALL_CARDS if RANKS[rank(card)] != "K"))
    one, other = (
        game_ev(register(monkeypatch, variant, split_on="rank")) for variant in (NoTens(), no_kings)
    )
    assert one == pytest.approx(other, abs=1e-12)
    assert one < game_ev(CLASSIC) - 0.01


def test_pontoon_is_near_an_earlier_separate_calculation():
    assert game_ev(PONTOON) == pytest.approx(-0.0052, abs=5e-5)


def test_splitting_by_rank_is_free_because_tens_are_not_worth_splitting():
    assert game_ev(replace(CLASSIC, split_on="rank")) == pytest.approx(game_ev(CLASSIC), abs=1e-12)


def test_options_without_effect_share_a_cache_entry():
    cosmetic = Rules(min_bet=1, seats=2, hints="off", penetration=0, turns="together")
    assert odds_rules(cosmetic) == CLASSIC
    assert odds_rules(Rules(peek=False)) != CLASSIC
