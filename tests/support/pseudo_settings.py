"""Settings for a server that also speaks the pseudo-language."""

import os

from config.settings import LANGUAGES, LOCALE_PATHS
from tests.support.pseudo_language import CODE, NAME
from tests.support.quick_settings import *  # noqa: F403

LANGUAGES = [*LANGUAGES, (CODE, NAME)]
LOCALE_PATHS = [*LOCALE_PATHS, os.environ["TEST_PSEUDO_LOCALE"]]
LIMIT_FACTOR = 1000
RUN_SCHEDULE = False
