"""The translations that a page's scripts need, as `{% script_words %}`: see js/site/words.js.

They travel in the page, so that the two always agree, offline too. English needs none.
"""

import json
from functools import cache

from django import template
from django.conf import settings
from django.utils.formats import get_format
from django.utils.html import json_script
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JSONCatalog

register = template.Library()


class _Compact(json.JSONEncoder):
    def encode(self, o: object) -> str:
        return json.dumps(o, ensure_ascii=False, separators=(",", ":"))


def data_script(value: object, element_id: str) -> SafeString:
    """Like `json_script`, but a Japanese character takes three bytes and not six."""
    return mark_safe(json_script(value, element_id, encoder=_Compact))


@register.simple_tag
def script_words() -> SafeString:
    return _words_in(get_language())


@cache
def _words_in(language: str) -> SafeString:
    if language == settings.LANGUAGE_CODE:
        return mark_safe("")
    translations = DjangoTranslation(language, "djangojs", [*map(str, settings.LOCALE_PATHS)])
    view = JSONCatalog(translation=translations)
    words = {
        "catalog": view.get_catalog(),
        # The rule itself would need `eval`. In every language it repeats from 100 on.
        "forms": "".join(str(translations.plural(count)) for count in range(200)),
        "thousands": get_format("THOUSAND_SEPARATOR", language),
    }
    return data_script(words, "words")
