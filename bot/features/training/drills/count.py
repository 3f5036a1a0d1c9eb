"""The questions for the three steps of learning the Hi-Lo count."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from random import Random

from msgspec.structs import replace

from bot.features.training.drills.syllabus import deal, topics
from bot.game.cards import Card, rank
from bot.game.counting import count_at, fresh_count, running_count, tag
from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.spots import Position
from bot.game.training import Divide, KeepCount
from bot.game.variants import variant_of
from bot.odds.advice import advise
from bot.odds.packed import Packed, decode_examples
from bot.odds.rules import RULE_SETS_KEPT, odds_rules
from bot.odds.steps import in_steps

CARDS_A_BATCH, MOST_BATCHES, CHOICES = 4, 3, 5
WIDEST_COUNT = 12  # A running count that strays past this starts again from 0.
HIGHEST_TRUE_COUNT = 6
CLOSE_MARGIN = 0.1  # Of a bet. No count in that range overturns a wider one.
INSURANCE_SHARE, COUNT_TO_INSURE = 0.2, 3


def keep_count(rules: Rules, start: int, run: int, chance: Random) -> KeepCount:
    """A running count question. The longer the player's streak, the more batches of cards."""
    batches = min(MOST_BATCHES, 1 + run // 2)
    cards = chance.sample(variant_of(rules).deck, batches * CARDS_A_BATCH)
    start = start if abs(start) <= WIDEST_COUNT else 0
    shown = tuple(tuple(cards[at::batches]) for at in range(batches))
    return KeepCount(start, shown, _around(start + running_count(cards), chance))


def divide(rules: Rules, chance: Random) -> Divide:
    """A true count question. The answer is whole, so no way of rounding is marked wrong."""
    half_decks = chance.choice([each for each in range(1, 2 * max(2, rules.decks)) if each != 2])
    true = chance.choice([each for each in range(-4, 7) if each and each * half_decks % 2 == 0])
    return Divide(true * half_decks // 2, half_decks, _around(true, chance))


def decide(rules: Rules, chance: Random) -> Position:
    """A decision whose best move depends on the count. The count shown may or may not change it."""
    insures = Move.INSURE in variant_of(rules).moves_offered(rules)
    if insures and chance.random() < INSURANCE_SHARE:
        return _insurance(rules, chance)
    index, direction = chance.choice(_swayed(odds_rules(rules)).unpack())
    true_count = fresh_count(rules) + direction * chance.randint(0, HIGHEST_TRUE_COUNT)
    return _at_count(deal(rules, topics(rules)[index].hands, chance), true_count, chance)


def _insurance(rules: Rules, chance: Random) -> Position:
    """An insurance decision, in a shoe where the rule of thumb is right.

    The count is all that the player sees.
    """
    under_an_ace = [
        each.hands
        for each in topics(rules)
        if each.spot.column == 1 and _is_as_dealt(decode_examples(each.hands)[0].hand)
    ]
    while True:
        position = replace(deal(rules, chance.choice(under_an_ace), chance), insurance=True)
        position = _at_count(position, chance.randint(0, HIGHEST_TRUE_COUNT), chance)
        pays = advise(position.view(), 0, counting=True).gains[Move.INSURE] > 0
        if pays == (round(count_at(position.view()).true, 1) >= COUNT_TO_INSURE):
            return position


def _is_as_dealt(hand: Hand) -> bool:
    return len(hand.cards) == 2 and not hand.split


@lru_cache(maxsize=RULE_SETS_KEPT)
def _swayed(rules: Rules) -> Packed[tuple[int, int]]:
    """Each topic whose best move a high or a low count changes: its index, and the count's sign."""
    syllabus = topics(rules)
    closest = min(range(len(syllabus)), key=lambda index: syllabus[index].margin)
    found = [each for each in in_steps(_try_counts, rules) if each]
    return Packed(list[tuple[int, int]], found or [(closest, 1)])


def _try_counts(rules: Rules) -> Iterator[tuple[int, int] | None]:
    """Try each close topic at a high and a low count. It yields None where the move stays."""
    chance = Random(0)
    close = [(at, topic) for at, topic in enumerate(topics(rules)) if topic.margin < CLOSE_MARGIN]
    for (index, topic), direction in product(close, (1, -1)):
        true_count = fresh_count(rules) + direction * HIGHEST_TRUE_COUNT
        position = _at_count(deal(rules, topic.hands, chance), true_count, chance)
        is_swayed = advise(position.view(), 0, counting=True).best is not topic.move
        yield (index, direction) if is_swayed else None


def _at_count(position: Position, true_count: int, chance: Random) -> Position:
    """Put a position in a shoe that has the given true count.

    The shoe is otherwise ordinary, so that the count is all there is to know.
    """
    rules, deck = position.rules, variant_of(position.rules).deck
    on_the_table = (*position.hand.cards, *position.shown)
    half_decks_left = chance.randint(max(1, rules.decks // 2), max(1, 3 * rules.decks // 2))
    dealt = rules.decks * len(deck) - half_decks_left * len(deck) // 2 - len(on_the_table)
    neutral = round(dealt * sum(not tag(card) for card in deck) / len(deck))
    so_far = rules.decks * fresh_count(rules) + running_count(on_the_table)
    lead = round(true_count * half_decks_left / 2) - so_far
    neutral += (dealt - neutral + lead) % 2
    low = (dealt - neutral + lead) // 2
    left = Counter(deck * rules.decks) - Counter(on_the_table)
    in_turn = _evenly(list(left.elements()), on_the_table, chance)
    seen = [
        card
        for its_tag, wanted in ((1, low), (0, neutral), (-1, dealt - neutral - low))
        for card in [each for each in in_turn if tag(each) == its_tag][: max(0, wanted)]
    ]
    return replace(position, seen=bytes(seen))


def _evenly(cards: list[Card], out: tuple[Card, ...], chance: Random) -> list[Card]:
    """Shuffle the cards into an order in which no rank gets ahead of another."""
    chance.shuffle(cards)
    so_far, turns = Counter(map(rank, out)), []
    for card in cards:
        so_far[rank(card)] += 1
        turns.append(so_far[rank(card)])
    return [card for _, card in sorted(zip(turns, cards, strict=True), key=lambda pair: pair[0])]


def _around(answer: int, chance: Random) -> tuple[int, ...]:
    first = answer - chance.randrange(CHOICES)
    return tuple(range(first, first + CHOICES))
