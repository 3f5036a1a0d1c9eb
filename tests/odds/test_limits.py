"""Every registered variant keeps to what the solver assumes, and the check of that can fail."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.game.cards import CARDS_BY_CODE, is_ace, points, rank
from bot.game.hand import Kind, Move
from bot.game.parsing.options import RULE_OPTIONS
from bot.game.refusals import Why
from bot.game.variants import PRESETS, VARIANTS
from bot.game.variants.blackjack import PUSH, Blackjack
from bot.odds.edge import game_ev
from bot.odds.rules import NO_EFFECT_ON_ODDS
from tests.odds.brute_force import whole_game
from tests.odds.limits import check_priceable
from tests.odds.outline import BeyondTheSolver, Limit
from tests.odds.positions import TINY_DECKS, random_rules
from tests.support.variants import Bonus, SuitBonus, register, with_deck

plain = Blackjack()


def bonus(test):
    return Bonus, {"earns_bonus": lambda self, rules, hand: test(rules, hand)}


def hooks(**overrides):
    return Blackjack, {
        name: staticmethod(value) if callable(value) else value for name, value in overrides.items()
    }


def pushes_if(test):
    return hooks(payout=lambda r, h, d: PUSH if test(h, d) else plain.payout(r, h, d))


def splits_if(test):
    def why_not_split(rules, hand, hands):
        allowed = hands < rules.max_hands and not hand.split and test(hand.cards)
        return None if allowed else plain.why_not_split(rules, hand, hands)

    return hooks(why_not_split=why_not_split)


BEYOND = {
    "one suit": (Limit.SUITS, (SuitBonus, {})),
    "one card": (Limit.SUITS, bonus(lambda r, h: CARDS_BY_CODE["JS"] in h.cards)),
    "three sevens": (
        Limit.COMPOSITION,
        bonus(lambda r, h: h.total.value == 21 and list(map(points, h.cards)) == [7, 7, 7]),
    ),
    "the last of nine cards": (
        Limit.COMPOSITION,
        bonus(lambda r, h: len(h.cards) == 9 and is_ace(h.cards[-1])),
    ),
    "the first two cards": (
        Limit.COMPOSITION,
        bonus(lambda r, h: len(h.cards) > 2 and replace(h, cards=h.cards[:2]).total.value == 12),
    ),
    "split jacks": (Limit.COMPOSITION, bonus(lambda r, h: h.split and rank(h.cards[0]) == 10)),
    "no doubling a pair": (
        Limit.COMPOSITION,
        hooks(
            why_not_double=lambda r, h: (
                plain.why_not_double(r, h)
                or (Why.DOUBLE_TOTAL if rank(h.cards[0]) == rank(h.cards[1]) else None)
            )
        ),
    ),
    "a dealer who looks at the upcard": (
        Limit.COMPOSITION,
        hooks(dealer_draws=lambda r, d: d.total.value < (18 if is_ace(d.cards[0]) else 17)),
    ),
    "large bets": (Limit.TABLE, bonus(lambda r, h: h.stake > 100_00)),
    "one seat": (Limit.TABLE, bonus(lambda r, h: r.seats == 1)),
    "two busts push": (Limit.BUST, pushes_if(lambda h, d: h.kind is d.kind is Kind.BUST)),
    "22 plays on": (Limit.BUST, hooks(closes=lambda r, h, n: h.doubled or h.total.value > 22)),
    "a bonus for a hand that plays on": (Limit.SUITS, hooks(bonuses={(1, 2, 3): 1})),
    "a free double for a pair": (
        Limit.COMPOSITION,
        hooks(is_free=lambda r, h, move: rank(h.cards[0]) == rank(h.cards[1])),
    ),
    "only the first split is free": (
        Limit.COMPOSITION,
        hooks(is_free=lambda r, h, move: move is Move.SPLIT and not h.split),
    ),
    "redoubling": (
        Limit.MOVES,
        hooks(closes=lambda r, h, n: h.total.value >= 21, why_not_double=lambda r, h: None),
    ),
    "split any two": (Limit.SPLITS, splits_if(lambda cards: len(cards) == 2)),
    "split three": (Limit.SPLITS, splits_if(lambda cards: len(cards) == 3)),
    "a dealer who never stops": (Limit.DEALER, hooks(dealer_draws=lambda r, d: True)),
    "21 ties a blackjack": (
        Limit.UNDRAWN_DEALER,
        pushes_if(lambda h, d: h.kind is Kind.NATURAL and d.total == 21),
    ),
    "a huge deck": (Limit.SHOE_SIZE, hooks(deck=plain.deck * 2)),
}


@pytest.mark.parametrize("name", BEYOND)
def test_a_game_beyond_the_solver_is_caught(monkeypatch, name):
    limit, (base, overrides) = BEYOND[name]
    rules = register(monkeypatch, type("Odd", (base,), overrides | {"name": name})())
    with pytest.raises(BeyondTheSolver) as caught:
        check_priceable(rules)
    assert caught.value.limit is limit


def test_brute_force_would_catch_a_game_that_was_let_through(monkeypatch):
    rules = register(monkeypatch, with_deck(SuitBonus(), TINY_DECKS[0]), decks=1, max_hands=1)
    assert game_ev(rules) != pytest.approx(whole_game(rules)[0], abs=1e-3)


def test_every_hook_is_asked(monkeypatch):
    """A new hook must be added to `tests/odds/limits.py`, or the solver would ignore it."""
    asked = set()

    class Watched(Blackjack):
        name = "watched"

        def __getattribute__(self, name):
            asked.add(name)
            return super().__getattribute__(name)

    check_priceable.__wrapped__(register(monkeypatch, Watched()))
    public = {name for name in vars(Blackjack) if not name.startswith("_")}
    assert public - asked == {
        "presets",
        "usual_rules",
        "largest_win",
        "draws_when_absent",
        "is_plain_mistake",
    }


@pytest.mark.parametrize("name", VARIANTS)
def test_a_registered_variant_is_within_the_limits(name):
    """Under its presets, each value of each of its options, and some mixtures of them."""
    variant, chance = VARIANTS[name], Random(name)
    presets = [rules for rules in PRESETS.values() if rules.variant == name]
    one_change = [
        replace(presets[0], **{key: value})
        for key in variant.options
        if key != "variant" and key not in NO_EFFECT_ON_ODDS
        for value in RULE_OPTIONS[key].values
    ]
    mixtures = [random_rules(chance, variant=name) for _ in range(8)]
    for rules in (*presets, *one_change, *mixtures):
        assert check_priceable(rules) is None
