"""A reason compares the best move with the chosen one, and is true of the hand."""

import re
from random import Random

import pytest

from bot.features.training.drills.syllabus import deal, topics
from bot.game.cards import points
from bot.game.chips import CHIP
from bot.game.hand import Hand, Move
from bot.game.spots import Position
from bot.game.variants import PRESETS, VARIANTS, variant_of
from bot.odds.review import judge
from bot.ui.words.advice import cost_in_words
from bot.ui.words.currency import in_chips
from bot.ui.words.reasons import reason_for
from tests.support.cards import cards


def why(hand, shown, move, preset="classic", **more):
    position = Position(PRESETS[preset], Hand(tuple(cards(hand))), tuple(cards(shown)), **more)
    return reason_for(judge(position.view(), 0, Move(move), counting=False))


def test_the_reason_depends_on_the_move_that_was_chosen():
    assert why("5S 3H", "6D", "double") == (
        "Double gives you only one card, even if it's a bad one. Hit lets you take more. "
        "Average result on a bet of 100: Hit +12.3, Double +10.3."
    )
    assert why("5S 3H", "6D", "stand") == (
        "As it is, your hand wins 43% of the time. The next card can't bust you, so try for more. "
        "Average result on a bet of 100: Hit +12, Stand −15."
    )


def test_a_right_answer_is_not_compared_with_a_surrender_that_nobody_would_make():
    assert "Stand" in why("10S 9H", "6D", "stand")
    assert "Surrender" not in why("10S 9H", "6D", "stand")
    assert "Surrender −50" in why("10S 4H", "KD", "hit")


def test_each_split_has_its_own_reason():
    rules, chance = PRESETS["classic"], Random(0)
    splits = [deal(rules, each.hands, chance) for each in topics(rules) if each.move is Move.SPLIT]
    reasons = [reason_for(judge(each.view(), 0, Move.HIT, counting=False)) for each in splits]
    assert len(set(reasons)) == len(splits) == 52
    assert "weak hard 16. Two hands that each start with 8 lose less." in why("8S 8H", "KD", "hit")
    assert "start with an ace win more than one soft 12" in why("AS AH", "6D", "hit")


@pytest.mark.parametrize("move", ["hit", "double"])
def test_moves_that_tie_are_called_equal(move):
    assert why("AS AH 2D", "", move, "pontoon") == "Twist and Buy are equally good here."


def test_insurance():
    assert why("10S 9H", "AD", "insure", insurance=True) == (
        "The dealer has blackjack only 30.7% of the time. Insurance needs more than 1 in 3. "
        "Average result on a bet of 100: No insurance 0, Insure −4."
    )


def busts(position):
    """The share of the deck that would bust the hand."""
    hard, deck = sum(map(points, position.hand.cards)), variant_of(position.rules).deck
    return sum(hard + points(card) > 21 for card in deck) / len(deck)


# What must hold wherever a phrase is used. `gains` are on a bet of 100.
CLAIMS = {
    "can't bust you": lambda at, gains: not busts(at),
    "busts you": lambda at, gains: busts(at),
    "It's free": lambda at, gains: at.rules.variant == "free-bet",
    "only one card": lambda at, gains: at.rules.variant != "pontoon",
    "only once": lambda at, gains: at.rules.variant == "pontoon" and gains[Move.HIT] > 0,
    "only loses more": lambda at, gains: gains[Move.DOUBLE] < gains[Move.HIT] < 0,
    "pays to double": lambda at, gains: gains[Move.DOUBLE] > 0,
    "already wins on average": lambda at, gains: gains[Move.STAND] > 0,
    "makes it worse": lambda at, gains: gains[Move.HIT] < gains[Move.STAND],
    "can't win as it is": lambda at, gains: gains[Move.STAND] == pytest.approx(-100),
    "have the dealer beaten": lambda at, gains: gains[Move.STAND] == pytest.approx(100),
    "take the risk": lambda at, gains: at.hand.total.value < 17,
    "a weak": lambda at, gains: all(g < 0 for m, g in gains.items() if m is not Move.SPLIT),
    "lose less": lambda at, gains: gains[Move.SPLIT] < 0,
    "win on average": lambda at, gains: gains[Move.SPLIT] > 0,
    "lose on average": lambda at, gains: gains[Move.SPLIT] < 0,
    "half your bet": lambda at, gains: gains[Move.SURRENDER] == pytest.approx(-50),
}


def test_every_reason_is_true_of_its_hand():
    used, chance = set(), Random(0)
    for variant in VARIANTS:
        rules = next(each for each in PRESETS.values() if each.variant == variant)
        for topic in topics(rules)[::2]:
            position = deal(rules, topic.long_hands or topic.hands, chance)
            for move in position.view().seats[0].legal:
                verdict = judge(position.view(), 0, move, counting=False)
                gains = {each: gain / CHIP for each, gain in verdict.advice.ranking}
                said = reason_for(verdict)
                for phrase in (phrase for phrase in CLAIMS if phrase in said):
                    assert CLAIMS[phrase](position, gains), (position, said)
                    used.add(phrase)
                if share := re.search(r"busts you (\d+)%", said):
                    assert int(share[1]) / 100 == pytest.approx(busts(position), abs=0.04)
                if verdict.cost >= 1:
                    figures = re.findall(r" ([+−]?[\d.]+)[,.]", said.split("100:")[1])
                    best, chosen = (float(each.replace("−", "-")) for each in figures)
                    assert best > chosen
                    assert [best, chosen] == pytest.approx(
                        [gains[verdict.best], gains[move]], abs=0.5
                    )
    assert used == CLAIMS.keys()


def test_a_cost_keeps_its_hundredths_only_if_it_is_under_a_chip():
    costs = [cost_in_words(cost, in_chips) for cost in (49_732.4, 104, 35.2, 0.3)]
    assert costs == ["497 chips", "1 chip", "0.35 chips", "less than 0.01 chips"]
