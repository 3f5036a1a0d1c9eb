"""The gettext catalogues, and the language that the current task is writing in.

`docs/translating.md` says how to write a message.
"""

import io
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import NamedTuple, TypeVar

from bot.game.economy import Currency

Key = TypeVar("Key", bound=Hashable)
Written = TypeVar("Written")

CATALOGUES = Path(__file__).with_name("catalogues")


class Language(NamedTuple):
    """The words to write in: a catalogue, and what the server calls its chips."""

    catalogue: NullTranslations
    currency: Currency = Currency()


ENGLISH = Language(NullTranslations())

_current = ContextVar("language", default=ENGLISH)


def gettext(message: str) -> str:
    return _current.get().catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _current.get().catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _current.get().catalogue.pgettext(context, message)


_ = gettext


@dataclass(frozen=True)
class Phrase:
    """A translatable message to keep in a constant. `str` translates it. It has no placeholders."""

    message: str
    context: str | None = None

    def __str__(self) -> str:
        return pgettext(self.context, self.message) if self.context else gettext(self.message)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Write in a language inside a `with` block. A task started there keeps that language."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def speak(language: Language) -> None:
    """Write in a language for the rest of this task."""
    _current.set(language)


def currency() -> Currency:
    """The currency of the server that the current task is writing for."""
    return _current.get().currency


def locales() -> list[str]:
    """The locales of the bot's languages, as Discord writes them."""
    return ["en", *sorted(path.stem.replace("_", "-") for path in CATALOGUES.glob("*.po"))]


@cache
def language_of(locale: str) -> Language:
    """The language for a Discord locale, such as `es-419`.

    A message is looked for in `es_419.po`, then in `es.po`, and is otherwise left in English.
    """
    general = locale.partition("-")[0]
    fallback = ENGLISH if general == locale else language_of(general)
    path = CATALOGUES / f"{locale.replace('-', '_')}.po"
    if not path.exists():
        return fallback
    catalogue = _compile(path)
    catalogue.add_fallback(fallback.catalogue)
    return Language(catalogue)


def cached_by_language(write: Callable[[Key], Written]) -> Callable[[Key], Written]:
    """Cache a function's text for each language and currency, which `lru_cache` would mix up."""

    @lru_cache(maxsize=256)
    def cached(language: Language, key: Key) -> Written:
        return write(key)

    return wraps(write)(lambda key: cached(_current.get(), key))


def once_a_language(work_out: Callable[[], Written]) -> Callable[[], Written]:
    """Cache the result of a function without arguments. It must not name the currency."""
    cached = cache(lambda catalogue: work_out())
    return wraps(work_out)(lambda: cached(_current.get().catalogue))


def _compile(path: Path) -> GNUTranslations:
    # Imported here, so that the command line never loads Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(path.read_bytes()), abort_invalid=True))
    compiled.seek(0)
    return GNUTranslations(compiled)
