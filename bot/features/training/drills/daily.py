"""The day's hands. They follow from the date alone, so they are the same in every server."""

from functools import lru_cache
from random import Random

from bot.features.training.drills.syllabus import deal, topics
from bot.game.rules import CLASSIC
from bot.game.spots import Position
from bot.game.training import DAILY_HANDS
from bot.odds.advice import advise

# Of a bet, over the next best move: close enough to be hard, and not so close as to be a toss-up.
NARROWEST, WIDEST = 0.005, 0.06


@lru_cache(maxsize=2)
def hands_of(day: int) -> tuple[Position, ...]:
    """The daily puzzle's hands for a day."""
    chance, hands = Random(f"daily {day}"), []
    hard = [topic for topic in topics(CLASSIC) if NARROWEST <= topic.margin <= WIDEST]
    rows = set()
    for topic in chance.sample(hard, len(hard)):
        position, row = deal(CLASSIC, topic.hands, chance), (topic.spot.block, topic.spot.value)
        # One answer must be right both by basic strategy and for these exact cards.
        if row not in rows and advise(position.view(), 0, counting=False).best is topic.move:
            rows.add(row)
            hands.append(position)
        if len(hands) == DAILY_HANDS:
            break
    return tuple(hands)
