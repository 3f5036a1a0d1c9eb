import pytest

from bot.ui.words import language
from tests.ui.pseudo import LOCALE, write_catalogue


@pytest.fixture(scope="session")
def catalogues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogues")
    write_catalogue(folder)
    return folder


@pytest.fixture
def foreign(catalogues, monkeypatch):
    """The pseudo-language, read from a .po file as any other would be."""
    monkeypatch.setattr(language, "CATALOGUES", catalogues)
    language.language_of.cache_clear()
    yield language.language_of(LOCALE)
    language.language_of.cache_clear()
