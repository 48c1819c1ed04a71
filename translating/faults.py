"""What would make a catalogue show English, crash a page or break its markup."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import read_mo

from translating.catalogues import compiled

_GAP = re.compile(r"%\(\w+\)[sd]")
_TAG = re.compile(r"<[^<>]*>")
_SPOKEN_ATTRIBUTE = re.compile(r'\b(aria-label|title|alt)="[^"]*"')


def faults_of(catalogue: Catalog, marked: Catalog) -> Iterator[str]:
    for wanted in marked:
        if wanted.id and (fault := _fault(catalogue.get(wanted.id, wanted.context), wanted)):
            yield f"{fault}: {_texts(wanted.id)[0]!r}"
    for message in catalogue:
        if message.id and not marked.get(message.id, message.context):
            yield f"no longer used: {_texts(message.id)[0]!r}"


def stale_files(catalogue: Catalog, folder: Path) -> Iterator[str]:
    for name, contents in compiled(catalogue).items():
        path = folder / name
        if not path.exists() or _meaning(path.read_bytes()) != _meaning(contents):
            yield f"{name} is not compiled from django.po"


def _fault(message: Message | None, wanted: Message) -> str | None:
    if message is None or _texts(message.id) != _texts(wanted.id):
        return "missing"
    if {name for name, _ in message.locations} != {name for name, _ in wanted.locations}:
        return "now used in other files"
    english, forms = _texts(wanted.id), _texts(message.string or "")
    if not all(forms):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    for index, form in enumerate(forms):
        # Only the form for one may leave out what the English singular does.
        models = english if index == 0 and len(forms) > 1 else english[-1:]
        if all(_gaps(form) != _gaps(model) for model in models):
            return "wrong placeholders"
        if not any(_keeps_markup(form, model) for model in models):
            return "wrong markup"
    return None


def _gaps(text: str) -> tuple[set[str], bool]:
    """Its placeholders, and whether it has a percent sign that formatting would trip over."""
    text = text.replace("%%", "")
    return set(_GAP.findall(text)), "%" in _GAP.sub("", text)


def _keeps_markup(form: str, model: str) -> bool:
    """Templates trust a translation, so a straight quote of its own could end an attribute."""
    return _tags(form) == _tags(model) and _signs(form) <= _signs(model)


def _tags(text: str) -> list[str]:
    return sorted(_SPOKEN_ATTRIBUTE.sub(r"\1", tag) for tag in _TAG.findall(text))


def _signs(text: str) -> set[str]:
    return set(_TAG.sub("", text)) & set('<"')


def _texts(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _meaning(contents: bytes) -> tuple[str, list[object]]:
    """Without the header, which names the version of Babel."""
    catalogue = read_mo(BytesIO(contents))
    messages: list[object] = [(each.context, each.id, each.string) for each in catalogue if each.id]
    return catalogue.plural_forms, messages
