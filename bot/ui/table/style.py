"""How cards and names are written, from the best looking to the shortest."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from bot.game.cards import RANKS, Card, rank, suit
from bot.game.people import NOBODY, Person
from bot.game.table.decor import Decor
from bot.ui.words.cards import card_name, face_down_name
from bot.ui.words.language import _
from bot.ui.words.text import (
    likeness,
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
    """One way of writing cards and players' names."""

    emojis: tuple[str, ...] = ()  # One for each card, then the back.
    other_backs: tuple[tuple[str, str], ...] = ()  # Each further design's key, and its emoji.
    terse: bool = False  # For a table so crowded that it would pass Discord's limit on text.
    spoken: bool = False  # For a screen reader.
    namesakes: frozenset[str] = (
        frozenset()
    )  # The `likeness` of each name that several people share.

    def among(self, people: Iterable[Person]) -> Self:
        """A style that tells these people apart."""
        names = list({person.id: likeness(person.name) for person in people}.values())
        if len(set(names)) == len(names):
            return self
        return replace(self, namesakes=frozenset(name for name in names if names.count(name) > 1))

    def with_back(self, design: str) -> Self:
        """A style whose face-down cards have this design, if it draws them as emojis."""
        emoji = dict(self.other_backs).get(design) if design else None
        return replace(self, emojis=(*self.emojis[:-1], emoji)) if emoji else self

    def cards(self, cards: Iterable[Card], face_down: int = 0) -> str:
        if self.emojis:
            return " ".join([self.emojis[card] for card in cards] + [self.emojis[-1]] * face_down)
        if self.spoken:
            return ", ".join([*map(card_name, cards), *[face_down_name()] * face_down])
        hidden = [FACE_DOWN] * face_down
        if self.terse:
            return f"`{' '.join([*map(card_text, cards), *hidden])}`"
        return f"`{'` `'.join([*(card_text(card) + AS_TEXT for card in cards), *hidden])}`"

    def name(self, person: Person) -> str:
        """A player's name, escaped for a message and told apart from any namesake."""
        if person.id and not person.name:  # Imported without one, and yet to use the bot.
            return f"<@{person.id}>"
        return self._label(person, verbatim(person.name, 10 if self.terse else None))

    def titled(self, person: Person, decor: Decor) -> str:
        """A player's name in bold, followed by any title that they wear."""
        name = f"**{self.name(person)}**"
        title = decor.title_of(person.id) if decor.titles and not self.terse else ""
        if not title:
            return name
        return f"{name} ({title})" if self.spoken else f"{name} *{title}*"

    def unescaped_name(self, person: Person) -> str:
        """A player's name without Markdown escapes, for a picture or its description."""
        return self._label(person, " ".join(person.name.split()))

    def tag(self, person: Person) -> str:
        """The number that follows a player's name if another's looks the same, or else nothing."""
        is_namesake = likeness(person.name) and likeness(person.name) in self.namesakes
        return f" ({_number(person)})" if is_namesake else ""

    def names(self, people: Iterable[Person]) -> str:
        return listed(f"**{self.name(person)}**" for person in people)

    def _label(self, person: Person, name: str) -> str:
        if person == NOBODY:
            return _("A former player")
        if not likeness(person.name):
            return _("Player {number}").format(number=_number(person))
        return name + self.tag(person)


def _number(person: Person) -> str:
    # The last digits of a Discord id are often alike, and its remainder by a prime is not.
    return f"{person.id % 9973:04}"


PLAIN, TERSE, SPOKEN = Style(), Style(terse=True), Style(spoken=True)
