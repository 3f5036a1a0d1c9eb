"""What happens in a round, as `play` reports it.

Events hold face-down cards, so only those of a finished round may be shown. They are not stored:
replaying a round's script reports them again.
"""

from msgspec import Struct

from bot.game.cards import Card
from bot.game.chips import Chips
from bot.game.hand import Kind
from bot.game.round import Action
from bot.game.wagers import WagerId


class CardDealt(Struct, frozen=True):
    """A card was dealt to a player's hand."""

    seat: int
    hand: int  # Its position at the time. A later split moves the hands after it along.
    card: Card


class DealerDrew(Struct, frozen=True):
    """The dealer took a card."""

    card: Card
    face_up: bool  # A face-down card is turned over when the players are done.


class MoveMade(Struct, frozen=True):
    """A player made a move."""

    action: Action
    hand: int
    staked: Chips  # The player's own chips that the move put up.


class HandClosed(Struct, frozen=True):
    """A hand has no decision left. This is reported once for each hand of a settled round."""

    seat: int
    hand: int
    kind: Kind


class WagerSettled(Struct, frozen=True):
    """A wager was won, lost or pushed."""

    seat: int
    wager: WagerId
    net: Chips


Event = CardDealt | DealerDrew | MoveMade | HandClosed | WagerSettled
