import random
from collections import Counter

import pytest

from bot.game.cards import ALL_CARDS
from bot.game.fairness import Chain, commitment_to, draw_index
from bot.game.rules import Rules
from bot.game.shoe import Shoe, carried_over

S0 = bytes.fromhex("2f287b4d3d4910f6cada9e1bd1b4648099e8c52c81aa4a6aebfa6fc86f19834e")
S1 = bytes.fromhex("630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd")
S2 = bytes(range(32))


def drawn(shoe, count):
    for _ in range(count):
        _, shoe = shoe.draw(ALL_CARDS)
    return shoe.drawn


def test_published_vectors():
    assert (commitment_to(S2), commitment_to(S1)) == (S1, S0)
    first = drawn(Shoe.resume(Rules(decks=6), S1, ("bob", "alice")), 8)
    assert list(first) == [43, 51, 45, 12, 1, 37, 11, 51]
    second = drawn(Shoe.resume(Rules(decks=6), S2, ("alice", "bob"), first), 8)
    assert list(second) == [44, 30, 6, 36, 26, 42, 21, 22]


def test_each_secret_opens_the_commitment_before_it():
    chain = Chain.start(S2)
    for _ in range(256):
        assert not chain.used_up
        secret = chain.next_secret()
        assert commitment_to(secret) == chain.commitment
        chain = chain.after_revealing(secret)
    assert chain.used_up
    assert secret == S2


def test_a_long_secret_is_refused():
    with pytest.raises(ValueError, match="32 bytes"):
        draw_index(bytes(65), (), 0, 52)


def test_a_dry_shoe_takes_back_earlier_cards_and_then_new_decks():
    seen = bytes(range(40))
    cards = drawn(Shoe.resume(Rules(decks=1), S1, (), seen), 12 + 40 + 104)
    assert sorted(cards[:12]) == list(range(40, 52))
    assert sorted(cards[12:52]) == list(seen)
    assert Counter(cards[52:]) == dict.fromkeys(range(52), 2)


@pytest.mark.parametrize(
    ("dealt", "rules", "kept"),
    [
        (25, Rules(decks=1, penetration=50), 25),
        (26, Rules(decks=1, penetration=50), 0),
        (4, Rules(decks=1, penetration=0), 0),
        (4, Rules(decks=2), 0),
        (53, Rules(decks=1, penetration=85), 0),
    ],
)
def test_when_the_shoe_is_shuffled(dealt, rules, kept):
    assert len(carried_over(bytes(dealt), Rules(decks=1), rules)) == kept


@pytest.mark.parametrize("position", [0, 1, 7])
def test_each_draw_is_uniform(position):
    chance, deals = random.Random(position), 52 * 200
    seen = bytes([5, 5, 5, 9])  # So the cards are not all equally many.
    counts = Counter(
        drawn(Shoe.resume(Rules(decks=4), chance.randbytes(32), ("seed",), seen), position + 1)[
            position
        ]
        for _ in range(deals)
    )
    expected = {card: deals * (4 - seen.count(card)) / (208 - len(seen)) for card in range(52)}
    chi_squared = sum((counts[card] - mean) ** 2 / mean for card, mean in expected.items())
    assert 25.4 < chi_squared < 88.0  # The 0.1% tails, for 51 degrees of freedom.
