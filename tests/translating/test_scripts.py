"""Sentences in scripts that no gettext call holds, whichever branch they are in."""

import re

import pytest

from translating.extraction import ROOT, SCRIPTS

_TOKEN = re.compile(
    r"""//.* | /\*[\s\S]*?\*/
    | (?<=[(\s])/(?!\s)(?:\\.|\[.*?\]|[^/\n\\])+/  # a regular expression
    | (?P<quote>["'`])(?P<text>(?:\\.|[^\\])*?)(?P=quote)
    | (?P<opens>\w*\(|\{) | (?P<closes>[)}])""",
    re.VERBOSE,
)
_EXCUSED = re.compile(r"([np]?gettext|\w*Error|querySelector(All)?|closest|matches|matchMedia)\(")
_SENTENCE = re.compile(r"\b[A-Z][a-z]*,? [a-z]|[a-z]{2} [a-z]{2,} [a-z]{2}|[a-z]{2}[.!?…](?: |$)")
CODES = {"form not sent"}  # from the service worker to a page


def unmarked_sentences(script):
    found, within = [], [""]
    for token in _TOKEN.finditer(script):
        if token["opens"]:
            within.append(token["opens"])
        elif token["closes"]:
            within.pop()
        elif token["text"] and not _EXCUSED.fullmatch(within[-1]):
            found.append(re.sub(r"\$\{.*?\}", "", token["text"]).strip())
    assert within == [""], "The script was misread"
    return [text for text in found if _SENTENCE.search(text)]


def test_no_script_has_an_unmarked_sentence():
    scripts = {path: path.read_text() for path in (ROOT / SCRIPTS).rglob("*.js")}
    assert len(scripts) > 50
    # What a device stores is in English, and is translated as it is shown.
    kept = scripts[ROOT / SCRIPTS / "kept_words.js"]
    found = [
        (path.name, text)
        for path, script in scripts.items()
        for text in unmarked_sentences(script)
        if text not in CODES and not (path.parent.name == "device" and text in kept)
    ]
    assert found == []


@pytest.mark.parametrize(
    "script",
    [
        'say(won ? "You won" : gettext("You lost"));',
        "say(`You won${mark}`);",
        'gettext("It says %(what)s.", { what: "You won" });',
        'if (lost) throw new Error("No such game."); say("You won");',
    ],
)
def test_an_unmarked_sentence_is_found(script):
    assert unmarked_sentences(script) == ["You won"]
