"""The gettext catalogues, and the language that is being written just now.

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
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Written = TypeVar("Written")
Language = NullTranslations

CATALOGUES = Path(__file__).with_name("catalogues")
ENGLISH = Language()

_current = ContextVar("language", default=ENGLISH)


def gettext(message: str) -> str:
    return _current.get().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _current.get().ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _current.get().pgettext(context, message)


_ = gettext


@dataclass(frozen=True)
class Phrase:
    """A message for a constant. It has no placeholders, and `str` translates it."""

    message: str
    context: str | None = None

    def __str__(self) -> str:
        return pgettext(self.context, self.message) if self.context else gettext(self.message)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Write in a language. A task that is started meanwhile keeps to it for good."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def speak(language: Language) -> None:
    """For the rest of this task."""
    _current.set(language)


def locales() -> list[str]:
    """Of the languages that there are, as Discord writes them."""
    return ["en", *sorted(path.stem.replace("_", "-") for path in CATALOGUES.glob("*.po"))]


@cache
def language_of(locale: str) -> Language:
    """For one of Discord's locales: `pt-BR` is `pt_BR.po`, or else `pt.po`, or else English."""
    for name in (locale.replace("-", "_"), locale.partition("-")[0]):
        if (path := CATALOGUES / f"{name}.po").exists():
            return _compile(path)
    return ENGLISH


def cached_by_language(write: Callable[[Key], Written]) -> Callable[[Key], Written]:
    """For text, in place of `lru_cache`, which would hand one reader another's language."""

    @lru_cache(maxsize=256)
    def cached(language: Language, key: Key) -> Written:
        return write(key)

    return wraps(write)(lambda key: cached(_current.get(), key))


def once_a_language(work_out: Callable[[], Written]) -> Callable[[], Written]:
    cached = cache(lambda language: work_out())
    return wraps(work_out)(lambda: cached(_current.get()))


def _compile(path: Path) -> Language:
    # Imported here, so that the command line never loads Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(path.read_bytes()), abort_invalid=True))
    compiled.seek(0)
    return GNUTranslations(compiled)
