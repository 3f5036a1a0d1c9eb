"""Chooses a decision to ask: mostly what the player misses, and what is costly to miss."""

from collections.abc import Mapping
from random import Random

from bot.features.training.drills.syllabus import Topic, deal, topics
from bot.game.rules import Rules
from bot.game.spots import Position, Spot
from bot.game.training import Skill

OBVIOUS, MASTERED, A_STEP_OF_TROUBLE = 0.1, 0.25, 5
HIGHEST_COST = 0.3  # Of a bet. Past this, a costlier miss is asked no more often.


def ask(rules: Rules, skills: Mapping[str, Skill], last: Spot | None, chance: Random) -> Position:
    """Deal a hand for a topic that is drawn by weight, and is not the `last` one asked."""
    others = [topic for topic in topics(rules) if topic.spot != last]
    weights = [weight(topic, skills.get(topic.key, Skill())) for topic in others]
    (topic,) = chance.choices(others, weights)
    return deal(rules, chance.choice([topic.hands, topic.long_hands or topic.hands]), chance)


def weight(topic: Topic, skill: Skill) -> float:
    """How likely a topic is to be asked, relative to the others."""
    worth = 1 + 2 * min(max(topic.at_stake, 0), HIGHEST_COST) / HIGHEST_COST
    if skill.trouble:
        return worth * A_STEP_OF_TROUBLE * skill.trouble
    return (OBVIOUS if topic.is_obvious else worth) * (MASTERED if skill.streak else 1)
