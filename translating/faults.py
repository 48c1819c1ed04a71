"""What would make a catalogue show English, crash a page or break its markup."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message

from translating.extraction import ROOT

_GAP = re.compile(r"%\(\w+\)[sd]")
_TAG = re.compile(r"<[^<>]*>")
_SPOKEN_ATTRIBUTE = re.compile(r'\b(aria-label|title|alt)="[^"]*"')
_SHAPES = "templates/board/card_shapes.html"


def faults_of(catalogue: Catalog, marked: Catalog) -> Iterator[str]:
    for wanted in marked:
        message = catalogue.get(wanted.id, wanted.context)
        if wanted.id and (fault := _fault(message, wanted)):
            where = f"line {message.lineno}, " if message and message.lineno else ""
            yield f"{fault}: {where}{_texts(wanted.id)[0]!r}"
    for message in catalogue:
        if message.id and not marked.get(message.id, message.context):
            yield f"no longer used: {_texts(message.id)[0]!r}"


def _fault(message: Message | None, wanted: Message) -> str | None:
    if message is None or _texts(message.id) != _texts(wanted.id):
        return "missing"
    if {name for name, _ in message.locations} != {name for name, _ in wanted.locations}:
        return "now used in other files"
    return flaw_of(message)


def flaw_of(message: Message) -> str | None:
    """Why its translation cannot be shown, if it cannot."""
    english, forms = _texts(message.id), _texts(message.string or "")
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
    if message.context == "court letters" and not _are_court_letters(forms[0].split()):
        return f"not three different letters, with spaces between and a shape in {_SHAPES}"
    return None


def _are_court_letters(letters: list[str]) -> bool:
    drawn = re.findall(r'letter == "(\w+)"', (ROOT / _SHAPES).read_text(encoding="utf-8"))
    return len(letters) == len(set(letters) & set(drawn)) == 3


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
