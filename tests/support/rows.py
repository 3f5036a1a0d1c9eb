"""Measures rows of buttons as a phone of 360 pixels draws them."""

import re
from functools import cache

from babel.messages.pofile import read_po

from bot.ui.layout.components import button, layout, row, rows_of
from bot.ui.layout.widths import GAP, PHONE
from bot.ui.words.extract import TEMPLATE
from tests.support.pseudo import pseudo

LONGEST_LABEL = 80  # Discord's limit.


def rows_that_wrap(components):
    """A description of each row that is too wide, with its labels and its width."""
    for shown in rows_of(components):
        labels, room = [each.label for each in shown.buttons], PHONE.room(in_card=shown.is_in_card)
        width = sum(PHONE.button_width(label) + GAP for label in labels) - GAP
        if width > room:
            yield f"{labels} take {width} px, and a row has {room}"


def rows_that_wrap_in_any_language(requests):
    """The rows that would wrap, of all that the bot has sent in the pseudo-language.

    Walking every screen is slow, so it is done once. Each label is traced back to its message, and
    its row is laid out again with the words of each real language.
    """
    bodies = (each.json for each in requests if isinstance(each.json, dict))
    messages = [(body.get("data") or body).get("components") or [] for body in bodies]
    rows = {
        (tuple(each.label for each in shown.buttons), shown.is_in_card)
        for message in messages
        for shown in rows_of(message)
        if shown.buttons
    }
    assert len(rows) > 10
    faults = set()
    for path in [TEMPLATE, *TEMPLATE.parent.glob("*.po")]:
        for labels, is_in_card in rows:
            buttons = row(*(button(translated(label, path), "id") for label in labels))
            message = layout(buttons) if is_in_card else layout(below=[buttons])
            faults |= {f"{path.name}: {each}" for each in rows_that_wrap(message.to_components())}
    return sorted(faults)


@cache
def translated(label, path):
    """A pseudo-language label in a catalogue's language. If it could be several, the widest."""
    fits = [
        text.format(**found.groupdict())
        for pattern, texts in _messages(path)
        if (found := pattern.fullmatch(label))
        for text in texts
    ]
    return max(fits, key=PHONE.button_width, default=label)


@cache
def _messages(path):
    """A pattern for each short message in the pseudo-language, with its words in a catalogue."""
    with TEMPLATE.open("rb") as template, path.open("rb") as file:
        messages, catalogue = read_po(template), read_po(file)
    found = []
    for message in filter(lambda each: each.id, messages):
        ids = message.id if message.pluralizable else [message.id]
        known = catalogue.get(message.id, message.context)
        strings = () if not known else known.string if message.pluralizable else [known.string]
        for english in ids:
            names = re.findall(r"{(\w+)}", english)
            if len(english) <= LONGEST_LABEL and len(set(names)) == len(names):
                # In a label, a placeholder holds a number. Any text would match far too much.
                pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>[\\d\\W]+)", re.escape(pseudo(english)))
                usable = [s for s in strings if s and set(re.findall(r"{(\w+)}", s)) <= set(names)]
                found.append((re.compile(pattern), usable or [english]))
    return found
