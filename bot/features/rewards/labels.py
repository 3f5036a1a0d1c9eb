"""The words and figures that the pictures of a profile and of the shop are handed."""

from typing import NamedTuple

from bot.game.cards import Card


class Figure(NamedTuple):
    """A number on a profile, with its caption."""

    caption: str
    value: str


class Medal(NamedTuple):
    """An achievement on a profile."""

    sign: str
    colour: str
    is_earned: bool


class ProfileCard(NamedTuple):
    """Everything that the picture of a profile shows."""

    name: str
    other_name: str  # For a name of which the font can write no letter.
    title: str
    felt: str
    card_back: str
    level: Figure
    level_share: float  # How far they are toward the next level.
    experience: str
    figures: tuple[Figure, Figure]
    best_hand_caption: str
    best_hand: tuple[Card, ...]
    achievements: Figure
    medals: tuple[Medal, ...]
    latest: str  # The names of the latest achievements.


class Exhibit(NamedTuple):
    """A card back or a felt in the shop's window."""

    design: str
    name: str
