"""A language's one catalogue, and the two compiled files that Django reads."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import PoFileError, read_po, write_po
from django.conf import settings
from django.utils.translation import to_locale

from translating.extraction import ROOT, SCRIPTS
from translating.faults import flaw_of

LOCALE = ROOT / "locale"
_HEADER = (
    "# FreeCell. These translations are model-made. docs/languages.md says how to correct one."
)
# Babel drops the first and last character of a text without checking that they are quotes.
_LINE = re.compile(r'|#.*|((msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\]) )?"([^"\\]|\\.)*"')


class Unreadable(ValueError):
    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(f"{path}, line {line}: {cause}")


def translated_languages() -> list[str]:
    return [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def folder_of(language: str, locale: Path = LOCALE) -> Path:
    return locale / to_locale(language) / "LC_MESSAGES"


def read(language: str, locale: Path = LOCALE) -> Catalog:
    path = folder_of(language, locale) / "django.po"
    if not path.exists():
        return Catalog(
            to_locale(language),
            header_comment=_HEADER,
            project="FreeCell",
            version="1",
            msgid_bugs_address=" ",
            last_translator="model-made",
            language_team="model-made",
            fuzzy=False,
        )
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable(path, number, "Save the file as UTF-8.") from error
    for number, line in enumerate(lines, 1):
        if not _LINE.fullmatch(line.strip()):
            raise Unreadable(path, number, f'Expected the form msgstr "text", but found: {line}')
    try:
        return read_po(lines, abort_invalid=True)
    except PoFileError as error:
        cause = str(error).removesuffix(f" on {error.lineno}")
        raise Unreadable(path, error.lineno + 1, cause) from error


def follow(catalogue: Catalog, marked: Catalog) -> None:
    """Add new text and drop what has gone. Changed text keeps its translation, marked fuzzy."""
    catalogue.update(marked, update_creation_date=False)


def save(catalogue: Catalog, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "django.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    for name, contents in compiled(catalogue).items():
        (folder / name).write_bytes(contents)


def compiled(catalogue: Catalog) -> dict[str, bytes]:
    """Scripts get their part alone, because it is sent with every page."""
    # A flawed translation could crash its page, so the English is shown until it is mended.
    messages = [message for message in catalogue if message.id and not flaw_of(message)]
    return {
        "django.mo": _compile(catalogue, [each for each in messages if not all(_in_scripts(each))]),
        "djangojs.mo": _compile(catalogue, [each for each in messages if any(_in_scripts(each))]),
    }


def stale_files(catalogue: Catalog, folder: Path) -> Iterator[str]:
    for name, contents in compiled(catalogue).items():
        path = folder / name
        if not path.exists() or _meaning(path.read_bytes()) != _meaning(contents):
            yield f"{name} is not compiled from django.po"


def _in_scripts(message: Message) -> list[bool]:
    return [name.startswith(SCRIPTS) for name, _ in message.locations]


def _compile(whole: Catalog, messages: list[Message]) -> bytes:
    part = Catalog(fuzzy=False)
    part.mime_headers = whole.mime_headers
    for message in messages:
        part[message.id] = message
    file = BytesIO()
    write_mo(file, part)
    return file.getvalue()


def _meaning(contents: bytes) -> tuple[str, list[object]]:
    """Without the header, which names the version of Babel."""
    catalogue = read_mo(BytesIO(contents))
    messages: list[object] = [(each.context, each.id, each.string) for each in catalogue if each.id]
    return catalogue.plural_forms, messages
