"""Whole games on tiny decks: the solver agrees with brute force."""

import pytest
from msgspec.structs import replace

from bot.game.parsing.options import RULE_OPTIONS
from bot.game.rules import Rules
from bot.game.variants import VARIANTS
from bot.game.view import view_round
from bot.odds.advice import advise
from bot.odds.edge import game_ev
from bot.odds.rules import NO_EFFECT_ON_ODDS
from tests.odds.brute_force import whole_game
from tests.odds.limits import check_priceable
from tests.odds.positions import SUITED_DECK, TINY_DECKS
from tests.support import variants
from tests.support.cards import cards
from tests.support.variants import register, with_deck

# Resplits and deep shoes cost brute force the most, so they are kept to the options about them.
HIGH_CARDS = bytes(sorted(cards("7S " * 4 + "9H " * 5 + "KS " * 6)))
BASE = {"decks": 1, "max_hands": 2}
GOES_WITH = {
    "decks": {"max_hands": 1, "decks_of": [HIGH_CARDS]},
    "max_hands": {"decks_of": [bytes(sorted(cards("6S 6S " + "9H " * 6 + "KS " * 8)))]},
    "resplit_aces": {"max_hands": 3},
}


def option_changes():
    """For each registered variant, every other value of each option that it lists."""
    base = Rules(**BASE)
    for name, variant in VARIANTS.items():
        for key in variant.options:
            if key != "variant" and key not in NO_EFFECT_ON_ODDS:
                others = (v for v in RULE_OPTIONS[key].values if v != getattr(base, key))
                yield from ((name, key, value) for value in others)


def tiny_games(monkeypatch, variant, decks_of=TINY_DECKS, **options):
    return [register(monkeypatch, with_deck(variant, d), **BASE | options) for d in decks_of]


def check_against_brute_force(rules):
    gain, decisions = whole_game(rules)
    assert game_ev(rules) == pytest.approx(gain, abs=1e-12)
    assert decisions
    for round, gains in decisions.items():
        hint = advise(view_round(round), 0, counting=False)
        assert hint.gains == pytest.approx(gains, abs=1e-9), round


@pytest.mark.parametrize("name", VARIANTS)
def test_a_registered_variant(monkeypatch, name):
    for rules in tiny_games(monkeypatch, VARIANTS[name]):
        check_against_brute_force(rules)


@pytest.mark.parametrize(("name", "key", "value"), list(option_changes()))
def test_an_option(monkeypatch, name, key, value):
    """On the first deck in which the solver says that it matters, and failing that on all."""
    games = []
    for without in tiny_games(monkeypatch, VARIANTS[name], **GOES_WITH.get(key, {})):
        rules = replace(without, **{key: value})
        games.append(rules)
        if game_ev(rules) != pytest.approx(game_ev(without), abs=1e-9):
            games = [rules]
            break
    for rules in games:
        check_against_brute_force(rules)


@pytest.mark.parametrize(
    "variant",
    [variants.LateSurrender(), variants.LongHandBonus()],
    ids=lambda variant: variant.name,
)
def test_a_throwaway_variant(monkeypatch, variant):
    games = tiny_games(monkeypatch, variant)
    for rules in games:
        check_priceable(rules)
        check_against_brute_force(rules)
    plain = tiny_games(monkeypatch, VARIANTS["blackjack"])
    assert list(map(game_ev, games)) != pytest.approx(list(map(game_ev, plain)), abs=1e-6)


@pytest.mark.parametrize("max_hands", [1, 3])
def test_bonuses_for_suits(monkeypatch, max_hands):
    spanish = VARIANTS["spanish"]
    (rules,) = tiny_games(monkeypatch, spanish, [SUITED_DECK], max_hands=max_hands)
    check_against_brute_force(rules)
    plain = type("Plain", (type(spanish),), {"name": "plain", "bonuses": {}})()
    (without,) = tiny_games(monkeypatch, plain, [SUITED_DECK], max_hands=max_hands)
    assert game_ev(rules) > game_ev(without) + 0.005
