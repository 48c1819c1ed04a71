import pytest

from core.languages import scripts
from games import card_words
from tests.support.pseudo_language import CODE, NAME, write_catalogue


@pytest.fixture(scope="session")
def pseudo_locale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo-locale")
    write_catalogue(folder)
    return folder


@pytest.fixture
def pseudo_language(settings, pseudo_locale):
    """Django forgets its translations whenever these settings change, and so afterwards too."""
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, NAME)]
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, pseudo_locale]
    yield
    scripts._words_in.cache_clear()
    card_words._script_in.cache_clear()
