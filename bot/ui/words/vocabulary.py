"""Each variant's own words."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.game.hand import Move
from bot.game.rules import Rules
from bot.ui.words.text import lines


@dataclass(frozen=True)
class Vocabulary:
    game: str
    natural: str
    moves: dict[Move, str]
    doubled: str
    pays: Callable[[Rules], str]
    basics: Callable[[Rules], str]
    meanings: dict[Move, str]


def _blackjack_basics(rules: Rules) -> str:
    return lines(
        "Get closer to 21 than the dealer, without going over. That is a **bust**, and loses.",
        "You get two cards. So does the dealer, who keeps one face down, plays last, and must "
        "draw until reaching 17.",
        "A win pays what you bet. A tie is a **push**: you get your bet back. An ace and a "
        f"ten-value card on the deal is a **blackjack**, and pays {rules.blackjack_pays}.",
    )


def _pontoon_basics(rules: Rules) -> str:
    return lines(
        "Get closer to 21 than the dealer, without going over. That is a **bust**, and loses.",
        "You get two cards. The dealer's two stay face down until you've played; then they must "
        "draw until reaching 17. A win pays what you bet, and **the dealer wins ties**.",
        "The best hand is a **pontoon**: an ace and a ten-value card. Next is a **five-card "
        "trick**: five cards without busting. Both pay 2:1.",
        "A dealer's pontoon is shown at once and takes every bet. Their trick beats any total.",
    )


_VOCABULARIES = {
    "blackjack": Vocabulary(
        game="Blackjack",
        natural="Blackjack",
        moves={
            Move.HIT: "Hit",
            Move.STAND: "Stand",
            Move.DOUBLE: "Double",
            Move.SPLIT: "Split",
            Move.SURRENDER: "Surrender",
            Move.INSURE: "Insure",
            Move.DECLINE: "No insurance",
        },
        doubled="doubled",
        pays=lambda rules: f"Blackjack pays {rules.blackjack_pays}",
        basics=_blackjack_basics,
        meanings={
            Move.HIT: "take another card.",
            Move.STAND: "keep what you have.",
            Move.DOUBLE: "on two cards, double your bet and take exactly one more.",
            Move.SPLIT: "turn a pair into two hands, each with your bet.",
            Move.SURRENDER: "as your first move, give up and get half your bet back.",
            Move.INSURE: "when the dealer shows an ace, a side bet of up to half your bet. "
            "It pays 2:1 if the dealer has blackjack.",
        },
    ),
    "pontoon": Vocabulary(
        game="Pontoon",
        natural="Pontoon",
        moves={Move.HIT: "Twist", Move.STAND: "Stick", Move.DOUBLE: "Buy", Move.SPLIT: "Split"},
        doubled="bought",
        pays=lambda rules: "Pontoon and five-card trick pay 2:1 · Ties lose",
        basics=_pontoon_basics,
        meanings={
            Move.HIT: "take another card.",
            Move.STAND: "keep what you have, once it's 15 or more.",
            Move.DOUBLE: "once a hand, double your bet and take a card. You may twist after.",
            Move.SPLIT: "turn a pair into two hands, each with your bet.",
        },
    ),
}


def vocabulary_of(rules: Rules) -> Vocabulary:
    return _VOCABULARIES[rules.variant]
