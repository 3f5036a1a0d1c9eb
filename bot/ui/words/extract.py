"""Gathers every message into the translators' template: `python -m bot.ui.words.extract`."""

import io
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from bot.ui.words.language import CATALOGUES

PROJECT = Path(__file__).parents[3]
TEMPLATE = CATALOGUES / "messages.pot"
# For each function, which arguments are messages and which is the context.
KEYWORDS: dict[str, Any] = {
    "_": (1,),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "locale_str": (1,),
    "Phrase": {1: (1,), 2: (1, (2, "c")), 3: (1, (2, "c"))},  # A trailing comma counts as one.
}
# Babel's own header holds the time, and so would differ at every run.
HEADER = r"""# Made by `python -m bot.ui.words.extract`.
# Keep each {placeholder}, the commands in `backticks`, and Discord's markup: **, ## and -#.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\n"

"""


def sources() -> list[Path]:
    """The Python files to search for messages, in the same order on every system."""
    paths = (path for folder in ("bot", "cogs") for path in (PROJECT / folder).rglob("*.py"))
    return sorted(paths, key=Path.as_posix)


def gather() -> Catalog:
    """Collect the translatable messages of every source file."""
    catalogue = Catalog()
    for path in sources():
        place = (path.relative_to(PROJECT).as_posix(), 0)
        found = extract_from_file("python", path, KEYWORDS, ["Translators:"], None, True)
        for _line, text, comments, context in found:
            message = catalogue.add(text, None, [place], auto_comments=comments, context=context)
            message.flags.discard("python-format")  # Babel mistakes "25% of" for a format.
    return catalogue


def template() -> str:
    """The text that `messages.pot` should have."""
    file = io.BytesIO()
    write_po(file, gather(), width=100, omit_header=True, include_lineno=False)
    return f"{HEADER}{file.getvalue().decode().rstrip()}\n"


if __name__ == "__main__":
    TEMPLATE.write_text(template(), encoding="utf-8", newline="\n")
