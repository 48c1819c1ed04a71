"""A template tag that names all the modules which a page's scripts import.

A browser would otherwise learn of them a level at a time, with a round trip for each level.
"""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^(?:import|(?:import|export)\s[^;"]*\sfrom) "(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def preload_imports(*scripts: str) -> SafeString:
    return _links.__wrapped__(scripts) if settings.DEBUG else _links(scripts)


@cache
def _links(scripts: tuple[str, ...]) -> SafeString:
    names = list(scripts)
    for name in names:  # The list grows as it is read.
        names += [each for each in _imports_of(name) if each not in names]
    # Low, so that over HTTP/1.1 the stylesheets and the light's first poll do not queue behind.
    link = '<link rel="modulepreload" fetchpriority="low" href="{}">'
    return format_html_join("", link, ([static(name)] for name in names[len(scripts) :]))


def _imports_of(name: str) -> list[str]:
    path = finders.find(name)
    if not path:
        raise ValueError(f"There is no module called {name!r} in static/.")
    found = _IMPORT.findall(Path(path).read_text(encoding="utf-8"))
    return [posixpath.normpath(posixpath.join(name, "..", each)) for each in found]
