"""Template tags for icons and menu links."""

import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """A decorative icon, drawn in the colour and at the size of the text around it."""
    path = finders.find(f"vendor/lucide/icons/{name}.svg")
    if not path:
        raise ValueError(f"There is no icon called {name!r} in static/vendor/lucide/icons.")
    _, drawing, _ = re.split(r"</?svg[^>]*>", Path(path).read_text(encoding="utf-8"))
    return format_html(
        '<svg class="icon icon-{}" viewBox="0 0 24 24" aria-hidden="true">{}</svg>',
        name,
        mark_safe(re.sub(r"\n\s*", "", drawing)),
    )


@register.simple_tag(takes_context=True)
def link_to(context: Context, url_name: str) -> SafeString:
    """The attributes of a link to a page, which is marked if it is the current one."""
    url = reverse(url_name)
    request = context.get("request")
    if request and request.path == url:
        return format_html('href="{}" aria-current="page"', url)
    return format_html('href="{}"', url)
