"""Every language has every message, and the checks that say so can fail."""

import re
import shutil
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Catalog

from tests.support.unmarked import unmarked_in
from translating import catalogues
from translating.extraction import ROOT, SCRIPTS, TwoUses, marked_text, sources
from translating.faults import faults_of

ONE_AND_MANY = ("One move", "%(count)s moves")


@pytest.fixture(scope="module")
def marked():
    return marked_text()


@pytest.mark.xdist_group("catalogues")
@pytest.mark.parametrize("language", catalogues.translated_languages())
def test_a_catalogue_is_whole_and_compiled(marked, language):
    catalogue = catalogues.read(language)
    faults = [
        *faults_of(catalogue, marked),
        *catalogues.stale_files(catalogue, catalogues.folder_of(language)),
    ]
    assert faults == [], "See scripts/translate"


@pytest.mark.parametrize("language", catalogues.translated_languages())
def test_a_language_has_a_glossary(language):
    assert "| free cell |" in (catalogues.folder_of(language).parent / "glossary.md").read_text()


def test_no_template_has_unmarked_words():
    templates = [path for path in sources() if path.suffix not in (".py", ".js")]
    found = {path.name: unmarked_in(path.read_text()) for path in templates}
    assert len(templates) > 200
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    "template",
    [
        "{% if won %}You won{% endif %}",
        '<button aria-label="You won">{% translate "Close" %}</button>',
        '{% include "title.html" with title="You won" %}',
        '<b translate="no">JD</b> You won',
    ],
)
def test_unmarked_words_are_found(template):
    assert unmarked_in(template) == ["You won"]


@pytest.mark.xdist_group("catalogues")
def test_every_text_that_a_script_asks_for_is_extracted(marked):
    call = re.compile(r'(?<!function )\b(?:[nN]?gettext\(|pgettext\(\s*"[^"]*",)\s*("[^"]*"|\S+)')
    known = {each.id[0] if each.pluralizable else each.id for each in marked}
    # device.js translates stored notices, which kept_words.js lists.
    scripts = (path for path in (ROOT / SCRIPTS).rglob("*.js") if path.name != "device.js")
    asked = [text for path in scripts for text in call.findall(path.read_text())]
    assert len(asked) > 75
    assert [text for text in asked if text[1:-1] not in known] == []


@pytest.mark.parametrize(
    ("english", "translated", "flags", "fault"),
    [
        ("Deal %(number)s", "Spiel %(number)s", [], None),
        ("Deal %(number)s", None, [], "missing"),
        ("Deal %(number)s", "", [], "missing"),
        ("Deal %(number)s", "Spiel %(number)s", ["fuzzy"], "fuzzy"),
        ("Deal %(number)s", "Spiel", [], "wrong placeholders"),
        ("Deal %(number)s", "Spiel %(nummer)s", [], "wrong placeholders"),
        ("Deal %(number)s", "Spiel %(number)", [], "wrong placeholders"),
        ("Deal", "Spiel %(number)s", [], "wrong placeholders"),
        ("%(share)s%%", "%(share)s %", [], "wrong placeholders"),
        ("<b>Won</b>", "<b>Gewonnen", [], "wrong markup"),
        ('<a href="%(url)s">Won</a>', '<a id="%(url)s">Sieg</a>', [], "wrong markup"),
        ("Won", '"Gewonnen"', [], "wrong markup"),
        (ONE_AND_MANY, ("Ein Zug", "%(count)s Züge"), [], None),
        (ONE_AND_MANY, ("%(count)s Zug", "%(count)s Züge"), [], None),
        (ONE_AND_MANY, ("Ein Zug", "Züge"), [], "wrong placeholders"),
        (ONE_AND_MANY, ("Ein Zug", ""), [], "missing"),
    ],
)
def test_a_fault_is_named(english, translated, flags, fault):
    marked, catalogue = Catalog(), Catalog("de")
    marked.add(english)
    if translated is not None:
        catalogue.add(english, translated, flags=flags)
    assert [each.split(":")[0] for each in faults_of(catalogue, marked)] == [fault] * bool(fault)


@pytest.mark.parametrize(
    ("context", "english", "translated", "is_shown"),
    [
        ("deal", "Deal %(number)s", "Spiel %(number)s", True),
        ("deal", "Deal %(number)s", "Spiel %(nummer)s", False),
        ("deal", "<b>Won</b>", "<b>Gewonnen", False),
        ("court letters", "J Q K", "V D R", True),
        ("court letters", "J Q K", "VDR", False),
        ("court letters", "J Q K", "V D D", False),
        ("court letters", "J Q K", "Ж D R", False),
    ],
)
def test_a_flawed_translation_is_not_compiled(context, english, translated, is_shown):
    catalogue = Catalog("de")
    catalogue.add(english, translated, locations=[("templates/base.html", 1)], context=context)
    words = GNUTranslations(BytesIO(catalogues.compiled(catalogue)["django.mo"]))
    assert words.pgettext(context, english) == (translated if is_shown else english)


def read_as_german(tmp_path, contents):
    folder = catalogues.folder_of("de", tmp_path)
    folder.mkdir(parents=True)
    (folder / "django.po").write_bytes(contents)
    return catalogues.read("de", tmp_path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'msgstr "Zug', "Expected the form"),
        (b'msgstr Zug"', "Expected the form"),
        (b'msgstr "Zug" # ok', "Expected the form"),
        (b'msgstr "Ein "Zug""', "Expected the form"),
        (b'msgtsr "Zug"', "Expected the form"),
        ('msgstr "Züge"'.encode("latin-1"), "Save the file as UTF-8"),
        (b"#-#-# merged", "cannot parse"),
    ],
)
def test_a_typo_in_a_catalogue_is_named_with_its_line(tmp_path, line, cause):
    with pytest.raises(catalogues.Unreadable, match=f"django.po, line 2: {cause}"):
        read_as_german(tmp_path, b'msgid "Move"\n' + line)


def test_a_catalogue_saved_on_windows_reads_the_same(tmp_path):
    contents = 'msgid "Moves"\r\nmsgstr "Züge" \r\n'.encode("utf-8-sig")
    assert read_as_german(tmp_path, contents)["Moves"].string == "Züge"


def test_a_correction_that_was_not_compiled_is_noticed(tmp_path):
    folder = shutil.copytree(catalogues.folder_of("de"), tmp_path / "de")
    catalogue = catalogues.read("de")
    catalogue["Settings"].string = "Anders"
    assert list(catalogues.stale_files(catalogue, folder)) == [
        "django.mo is not compiled from django.po"
    ]
    catalogues.save(catalogue, folder)
    assert list(catalogues.stale_files(catalogue, folder)) == []


def test_one_text_with_and_without_a_plural_is_refused(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/words.py").write_text('gettext("Win")\nngettext("Win", "Wins", n)\n')
    with pytest.raises(TwoUses):
        marked_text(tmp_path)
