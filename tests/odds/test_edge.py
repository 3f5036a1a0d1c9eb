import pytest
from msgspec.structs import replace

from bot.game.rules import CLASSIC, Rules
from bot.game.variants import PRESETS
from bot.odds.edge import game_ev
from bot.odds.rules import odds_rules
from tests.odds.simulation import play_hints

PONTOON = PRESETS["pontoon"]


@pytest.mark.parametrize("name", PRESETS)
def test_playing_the_hints_gives_the_computed_edge(name):
    rules = replace(PRESETS[name], penetration=0)
    played, error = play_hints(rules, 2_000, seed=name)
    assert abs(played - game_ev(rules)) < 3 * error


def test_pontoon_is_near_an_earlier_separate_calculation():
    assert game_ev(PONTOON) == pytest.approx(-0.0052, abs=5e-5)


def test_splitting_by_rank_is_free_because_tens_are_not_worth_splitting():
    assert game_ev(replace(CLASSIC, split_on="rank")) == pytest.approx(game_ev(CLASSIC), abs=1e-12)


def test_options_without_effect_share_a_cache_entry():
    cosmetic = Rules(min_bet=1, seats=2, hints="off", penetration=0, turns="together")
    assert odds_rules(cosmetic) == CLASSIC
    assert odds_rules(Rules(peek=False)) != CLASSIC
