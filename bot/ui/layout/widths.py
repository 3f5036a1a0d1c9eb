"""How wide a button is drawn, which decides how many share a row on a phone.

The figures were measured in the demo, in Chromium, on a screen of 360 pixels. The demo draws labels
in Noto Sans at 14 pixels. `tests/browser/test_widths.py` checks that they still hold.
"""

import math
import unicodedata
from functools import lru_cache
from typing import NamedTuple


class Screen(NamedTuple):
    """How a Discord client lays out buttons, in pixels."""

    row_width: int
    padding: int
    narrowest_button: int

    def room(self, *, in_card: bool) -> int:
        """The width of a row, which is less inside a message's card than under it."""
        return self.row_width - (_CARD_EDGES if in_card else 0)

    def button_width(self, label: str) -> int:
        return max(self.narrowest_button, self.padding + _text_width(label))


PHONE, DESKTOP = Screen(272, 24, 32), Screen(520, 32, 60)
GAP = 8

_CARD_EDGES = 37
# Each character is filed under the first width that is no less than its own.
_CHARACTERS_BY_WIDTH = {
    4.0: " !',.:;ijl·¡’\xa0\u202f",
    5.0: "()-IJ[]`f",
    5.5: '"/\\t{}',
    6.3: "?_r¿",
    6.9: "csz",
    7.5: "FLTvy",
    8.1: "$*+0123456789<=>ESYZ^aekx|~×−",
    8.9: "CKPRVXbdghnopqu",
    9.2: "#ABß",
    10.5: "&DGHU",
    11.4: "NOQw…½",
    13.4: "%@MWmœ",
}
_WIDTHS = {each: width for width, same in _CHARACTERS_BY_WIDTH.items() for each in same}
_OTHER_LETTER, _WIDE_SIGN = 10.0, 18.0  # As in Cyrillic or Greek, and as an emoji or in Chinese.


def first_row_length(labels: list[str], *, in_card: bool = False) -> int:
    """How many of these buttons fit in a row on a phone, from the first. One always does."""
    room = PHONE.room(in_card=in_card) + GAP
    for count, label in enumerate(labels):
        room -= PHONE.button_width(label) + GAP
        if room < 0:
            return max(count, 1)
    return len(labels)


@lru_cache(maxsize=4096)
def _text_width(text: str) -> int:
    return math.ceil(sum(map(_character_width, unicodedata.normalize("NFD", text))))


def _character_width(character: str) -> float:
    if unicodedata.category(character) == "Mn":  # An accent adds nothing to its letter.
        return 0
    is_wide = unicodedata.east_asian_width(character) == "W"
    return _WIDTHS.get(character, _WIDE_SIGN if is_wide else _OTHER_LETTER)
