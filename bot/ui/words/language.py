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


def locales() -> list[str]:
    """The locales of the bot's languages, as Discord writes them."""
    return ["en", *sorted(path.stem.replace("_", "-") for path in CATALOGUES.glob("*.po"))]


@cache
def language_of(locale: str) -> Language:
    """The language for a Discord locale: `pt-BR` uses `pt_BR.po`, else `pt.po`, else English."""
    for name in (locale.replace("-", "_"), locale.partition("-")[0]):
        if (path := CATALOGUES / f"{name}.po").exists():
            return _compile(path)
    return ENGLISH


def cached_by_language(write: Callable[[Key], Written]) -> Callable[[Key], Written]:
    """Cache a function's text for each language. `lru_cache` alone would mix up the languages."""

    @lru_cache(maxsize=256)
    def cached(language: Language, key: Key) -> Written:
        return write(key)

    return wraps(write)(lambda key: cached(_current.get(), key))


def once_a_language(work_out: Callable[[], Written]) -> Callable[[], Written]:
    """Cache the result of a function without arguments, once for each language."""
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
