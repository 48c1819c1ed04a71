"""Dates, numbers and lists, as the language writes them. Templates load it as `formats`."""

from collections.abc import Iterable
from datetime import date

from django import template
from django.utils import dateformat
from django.utils.formats import number_format
from django.utils.translation import get_language, pgettext, pgettext_lazy, to_locale

# Each is translated as a format string of Django's `date` filter.
DATE_STYLES = {
    # Translators: March
    "month": pgettext_lazy("date format", "F"),
    # Translators: March 2027
    "month_year": pgettext_lazy("date format", "F Y"),
    # Translators: 1 March
    "day": pgettext_lazy("date format", "j F"),
    # Translators: 1 Mar
    "short_day": pgettext_lazy("date format", "j M"),
    # Translators: 1 March 2027
    "date": pgettext_lazy("date format", "j F Y"),
    # Translators: 1 Mar 2027
    "short_date": pgettext_lazy("date format", "j M Y"),
    # Translators: Monday 1 March
    "weekday": pgettext_lazy("date format", "l j F"),
    # Translators: Monday 1 March 2027
    "weekday_date": pgettext_lazy("date format", "l j F Y"),
    # Translators: Mon 1 Mar 2027
    "short_weekday_date": pgettext_lazy("date format", "D j M Y"),
    # Translators: 18:30
    "time": pgettext_lazy("date format", "H:i"),
    # Translators: 1 Mar 2027, 18:30
    "short_date_time": pgettext_lazy("date format", "j M Y, H:i"),
    # Translators: Monday 1 March, 18:30
    "weekday_time": pgettext_lazy("date format", "l j F, H:i"),
}

register = template.Library()


@register.filter(expects_localtime=True)
def date_as(moment: date | None, style: str) -> str:
    if not moment:
        return ""
    pattern = str(DATE_STYLES[style])
    if moment.day == 1:
        # Translators: In a date such as 1 March. French has 1er.
        first = pgettext("first day of a month", "1")
        pattern = pattern.replace("j", "".join(f"\\{letter}" for letter in first))
    return dateformat.format(moment, pattern)


def number(count: int) -> str:
    """With its thousands grouped, as `intcomma` does in a template."""
    return number_format(count, force_grouping=True)


@register.filter
def listed(items: Iterable[object]) -> str:
    return pgettext("between the items of a list", ", ").join(map(str, items))


def sentences(*parts: object) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    text, *rest = [str(part) for part in parts if part] or [""]
    for part in rest:
        # Translators: Two whole sentences. Leave out the space if the language has none there.
        text = pgettext("two sentences", "%(first)s %(second)s") % {"first": text, "second": part}
    return text


@register.simple_tag
def language_tag() -> str:
    """The language for a `lang` attribute."""
    return to_locale(get_language()).replace("_", "-")
