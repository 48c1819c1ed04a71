"""A language's one catalogue, and the two compiled files that Django reads."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import to_locale

from translating.extraction import ROOT, SCRIPTS

LOCALE = ROOT / "locale"
_HEADER = (
    "# FreeCell. These translations are model-made. docs/languages.md says how to correct one."
)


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
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True)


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
    messages = [message for message in catalogue if message.id]
    return {
        "django.mo": _compile(catalogue, [each for each in messages if not all(_in_scripts(each))]),
        "djangojs.mo": _compile(catalogue, [each for each in messages if any(_in_scripts(each))]),
    }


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
