"""The English that is left in what was said in the pseudo-language."""

import json
import re

from tests.support.unmarked import Words

_EXEMPT = re.compile(
    r"""https?://\S+ | \S+@example\.com | %\(\w+\)s
    | Foundations:(?:\ [CDHS]-\w)+\sFreecells:  # a board as text
    | ^[A-Z0-9]{4}-[A-Z0-9]{4}$          # a mailed code
    | (?<![A-Za-z])(?:
        FreeCell | UTC | GitHub
        | testserver                     # the site's address
        | [2-9TAJQK][CDHS](?:>[1-8a-dh])?  # a card's code, or a move's
        | [ABDKJQ]                       # the rank on a card
    )(?![A-Za-z])""",
    re.VERBOSE,
)
_DESCRIPTIONS = re.compile(r"description|title|:alt|site_name")
# A value for a script is taken for a code unless it has a space, an accent or a word's capital.
_PROSE = re.compile(r"\s|[^\0-\x7f]|^[A-Z][a-z]+\W*$")
_NOT_SHOWN = {
    *("word", "cause"),  # the page translates them: see games/table/kept_words.py
    "goal",  # of a lesson's step
    "publicKey",  # a passkey's options
}


def english_in(*texts):
    return [" ".join(text.split()) for text in texts if _has_english(text)]


def english_in_html(html):
    return english_in(*_Everything(html).texts)


def english_in_json(value):
    return english_in(*_prose_in(value))


def _has_english(text):
    return re.search("[A-Za-z]", _EXEMPT.sub("", text))


def _prose_in(value):
    match value:
        case dict():
            return _prose_in([value[key] for key in value.keys() - _NOT_SHOWN])
        case list():
            return [text for each in value for text in _prose_in(each)]
        case str() if "</" in value:
            return _Everything(value).texts
        case str() if _PROSE.search(value):
            return [value]
    return []


class _Everything(Words):
    """Also a page's descriptions, and the words that it holds for its scripts."""

    _is_json = False

    def handle_starttag(self, tag, attrs):
        super().handle_starttag(tag, attrs)
        given = dict(attrs)
        self._is_json = given.get("type") == "application/json"
        if tag == "meta" and _DESCRIPTIONS.search(given.get("name") or given.get("property", "")):
            self.texts.append(given["content"])
        if tag == "input" and given.get("type") in ("submit", "button"):
            self.texts.append(given.get("value", ""))
        for name, value in attrs:
            if name.startswith("data-") and value:
                self.texts += _prose_in(value)

    def handle_endtag(self, tag):
        super().handle_endtag(tag)
        self._is_json = False

    def handle_data(self, data):
        super().handle_data(data)
        if self._is_json:
            self.texts += _prose_in(json.loads(data))
