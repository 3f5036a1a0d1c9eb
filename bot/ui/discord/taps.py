"""Detects accidental double taps, on every button that the bot posts.

A tap can redraw a message, and so put another button under the finger. A tap that lands where the
last one did is therefore ignored for a moment, and for longer if the button there has changed its
meaning. Each tap brings its message with it, so nothing has to be noted when a message is drawn.
"""

from typing import NamedTuple

from bot.game.chips import PlayerId
from bot.session.ports import time_of
from bot.ui.layout.components import ShownButton, ShownRow
from bot.ui.layout.widths import DESKTOP, GAP, PHONE, Screen
from bot.ui.table.buttons import differs_when_repeated

DOUBLE_TAP_SECONDS = 0.5
CHANGED_BUTTON_SECONDS = 1.5
# Discord does not say which client a tap came from, so both are tried.
_SCREENS = (PHONE, DESKTOP)


class _Spot(NamedTuple):
    """Where a button is drawn."""

    line: int  # Counted from the bottom, because Discord keeps the channel's bottom still.
    left: int
    right: int

    def overlaps(self, other: "_Spot") -> bool:
        return self.line == other.line and self.left < other.right and other.left < self.right


class Tap(NamedTuple):
    """A tap on a button, with the buttons that its message showed at that moment."""

    interaction_id: int
    message_id: int
    rows: list[ShownRow]
    button: ShownButton

    @property
    def at(self) -> float:
        """When Discord received the tap, which delays on the way to the bot do not change."""
        return time_of(self.interaction_id)


class _Finger(NamedTuple):
    """A player's latest taps in one channel."""

    last_counted: Tap
    last_down_at: float  # Ignored taps update this too, so a burst of taps counts as one.

    def is_too_quick_for(self, tap: Tap) -> bool:
        """Whether a tap follows these too closely to be a decision of its own."""
        is_drumming = abs(tap.at - self.last_down_at) < DOUBLE_TAP_SECONDS
        waited = 0 if is_drumming else abs(tap.at - self.last_counted.at)
        # Most taps come after the longest pause, and then the buttons need not be measured.
        return waited < CHANGED_BUTTON_SECONDS and waited < pause_between(self.last_counted, tap)


class Taps:
    """Remembers each player's latest tap in each channel."""

    def __init__(self) -> None:
        self._fingers: dict[tuple[int, PlayerId], _Finger] = {}  # The oldest comes first.

    def is_double(self, channel_id: int, player: PlayerId, tap: Tap) -> bool:
        """Note a tap, and return whether it is the second of a double tap."""
        finger = self._fingers.pop((channel_id, player), None)
        self._forget_before(tap.at - 2 * CHANGED_BUTTON_SECONDS)  # Taps can arrive out of order.
        if finger and finger.is_too_quick_for(tap):
            self._fingers[channel_id, player] = finger._replace(last_down_at=tap.at)
            return True
        self._fingers[channel_id, player] = _Finger(tap, tap.at)
        return False

    def lift_finger(self, channel_id: int, player: PlayerId) -> None:
        """Note that the player has typed or chosen something, so their next tap is a new one."""
        self._fingers.pop((channel_id, player), None)

    def _forget_before(self, moment: float) -> None:
        while self._fingers:
            oldest = next(iter(self._fingers))
            if self._fingers[oldest].last_down_at >= moment:
                return
            del self._fingers[oldest]


def pause_between(first: Tap, second: Tap) -> float:
    """The seconds that must pass after one tap for the next to count as a decision of its own."""
    is_new_message = second.message_id > first.interaction_id
    if second.message_id != first.message_id and not is_new_message:
        return 0
    if _could_be_the_same_spot(first, second):
        return CHANGED_BUTTON_SECONDS if _has_changed(first, second) else DOUBLE_TAP_SECONDS
    # A message that grows or shrinks moves its buttons for a player who has scrolled up. Nobody
    # aims at a new button this quickly.
    was_there = any(second.button in row.buttons for row in first.rows)
    return 0 if was_there else DOUBLE_TAP_SECONDS


def _could_be_the_same_spot(first: Tap, second: Tap) -> bool:
    if _shape(first) != _shape(second):
        return True  # The message has another shape, so any button may be under the finger.
    if len(second.rows) > len(first.rows) and second.button in second.rows[0].buttons:
        return True  # For a player who has scrolled up, a new top row takes the old one's place.
    return any(_spot(first, screen).overlaps(_spot(second, screen)) for screen in _SCREENS)


def _shape(tap: Tap) -> list[bool]:
    """Which rows are inside the card. A table's third row, which moves no other, is left out."""
    shape = [row.is_in_card for row in tap.rows]
    return shape[1:] if shape == [False] * 3 else shape


def _has_changed(first: Tap, second: Tap) -> bool:
    """Whether the second tap's button does something other than the first tap's did."""
    is_the_same = _meaning(first.button) == _meaning(second.button)
    return not is_the_same or differs_when_repeated(second.button.custom_id)


def _meaning(button: ShownButton) -> tuple[str, str]:
    """A button's label and its handler. The rest of its id changes with every page or question."""
    return button.label, button.custom_id.partition(":")[0]


def _spot(tap: Tap, screen: Screen) -> _Spot:
    """Where the tapped button is drawn. No row wraps, because `layout` makes each one fit."""
    rows = [row.buttons for row in reversed(tap.rows)]
    line = next(number for number, buttons in enumerate(rows) if tap.button in buttons)
    before = rows[line][: rows[line].index(tap.button)]
    left = sum(screen.button_width(button.label) + GAP for button in before)
    return _Spot(line, left, left + screen.button_width(tap.button.label))
