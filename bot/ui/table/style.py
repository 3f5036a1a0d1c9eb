"""How cards and names are written, from the best looking to the shortest."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.game.cards import RANKS, Card, rank, suit
from bot.game.people import NOBODY, Person
from bot.ui.words.language import _
from bot.ui.words.text import (
    listed,
    verbatim,
)

SUIT_SIGNS = "♠♥♦♣"
FACE_DOWN = "??"
# With the code span, this keeps suits from becoming emojis that vanish on a dark theme.
AS_TEXT = "\ufe0e"


def card_text(card: Card) -> str:
    return RANKS[rank(card)] + SUIT_SIGNS[suit(card)]


@dataclass(frozen=True)
class Style:
    emojis: tuple[str, ...] = ()  # One for each card, then the back.
    terse: bool = False  # For a table so crowded that it would pass Discord's limit on text.

    def cards(self, cards: Iterable[Card], face_down: int = 0) -> str:
        if self.emojis:
            return " ".join([self.emojis[card] for card in cards] + [self.emojis[-1]] * face_down)
        hidden = [FACE_DOWN] * face_down
        if self.terse:
            return f"`{' '.join([*map(card_text, cards), *hidden])}`"
        return f"`{'` `'.join([*(card_text(card) + AS_TEXT for card in cards), *hidden])}`"

    def name(self, person: Person) -> str:
        if person == NOBODY:
            return _("A former player")
        return verbatim(person.name, 10 if self.terse else None)

    def names(self, people: Iterable[Person]) -> str:
        return listed(f"**{self.name(person)}**" for person in people)


PLAIN, TERSE = Style(), Style(terse=True)
