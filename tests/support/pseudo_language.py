"""A made-up language with no ASCII letters, so that any left on a page were never marked."""

import re
from pathlib import Path
from string import ascii_letters

import allauth
import django
from babel.messages import Catalog
from babel.messages.mofile import read_mo

from translating import catalogues
from translating.extraction import marked_text

CODE = "qps"  # ISO 639 leaves it for private use
NAME = "Þšéüðö"

_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñöþǫŕšţüṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÖÞǪŔŠŢÜṼŴẊÝŽ")
_NOT_WORDS = re.compile(r"(%%|%(?:\(\w+\))?[sdr]|\{\w*\}|<[^>]*>|&\w+;)")
_DJANGO = Path(django.__file__).parent
_LIBRARIES = [_DJANGO / "conf", _DJANGO / "contrib/auth", _DJANGO / "contrib/humanize"]
_LIBRARIES += [Path(allauth.__file__).parent]


def pseudo(text):
    pieces = _NOT_WORDS.split(text)
    pieces[::2] = [piece.translate(_ACCENTED) for piece in pieces[::2]]
    return "".join(pieces)


def write_catalogue(locale):
    catalogue = Catalog(fuzzy=False)
    for context, text in _translated_by_libraries():
        catalogue.add(text, _translation(text, context), [("library", 0)], context=context)
    for each in marked_text():
        catalogue.add(
            each.id, _translation(each.id, each.context), each.locations, context=each.context
        )
    folder = catalogues.folder_of(CODE, locale)
    folder.mkdir(parents=True)
    for name, contents in catalogues.compiled(catalogue).items():
        (folder / name).write_bytes(contents)


def _translation(text, context):
    if context == "date format":
        return text
    if context == "court letters":
        return "B D K"  # each needs a shape
    return pseudo(text) if isinstance(text, str) else tuple(map(pseudo, text))


def _translated_by_libraries():
    """Only what they have in every one of our languages."""
    return set.intersection(*map(_library_texts, catalogues.translated_languages()))


def _library_texts(language):
    texts = set()
    for library in _LIBRARIES:
        with (catalogues.folder_of(language, library / "locale") / "django.mo").open("rb") as file:
            for each in read_mo(file):
                context = each.context.decode() if isinstance(each.context, bytes) else each.context
                texts.add((context, tuple(each.id) if each.pluralizable else each.id))
    return texts - {(None, "")}
