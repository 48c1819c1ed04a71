"""The board, its letters and the engine's messages, in a language made up for the purpose."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from accounts.language import english_courts
from games.board import render_board
from games.card_words import card_label, card_name, worded
from games.engine import Card, IllegalMove, deal
from games.engine.cards import DECK
from games.engine.notation import WrittenMove
from games.engine.reasons import Reason, Why
from games.engine.refusals import WORDING, Refusal
from games.engine.scoring import Tally
from games.engine.transcripts import play_through
from games.reason_words import reason_in_words

MADE_UP = "nl"  # The site does not speak it, so what is cached here harms no other test.
TRANSLATIONS = {
    ("court letters", "J Q K"): "V D R",
    ("rank", "Queen"): "Dame",
    ("card", "%(rank)s of hearts"): "Hart-%(rank)s",
    ("score line", "Start"): "Begin",
    (None, "The cards"): "Kaarten",
    (None, "Free cell %(number)s, empty"): "Lege cel %(number)s",
    (None, "The %(wanted)s must go home before the %(card)s."): "%(card)s na %(wanted)s.",
    (None, ("%(count)s second", "%(count)s seconds")): ("%(count)s tel", "%(count)s tellen"),
}


@pytest.fixture(autouse=True)
def made_up_language(settings, tmp_path):
    catalogue = Catalog(MADE_UP, fuzzy=False)
    for (context, english), text in TRANSLATIONS.items():
        catalogue.add(english, text, context=context)
    folder = tmp_path / MADE_UP / "LC_MESSAGES"
    folder.mkdir(parents=True)
    with (folder / "django.mo").open("wb") as file:
        write_mo(file, catalogue)
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, tmp_path]


def shapes_in(language):
    with translation.override(language):
        return render_to_string("board/card_shapes.html")


def courts_in(language):
    return dict(re.findall(r'id="rank-([JQK])"[^>]*>\s*<path d="(.+?)"', shapes_in(language)))


@pytest.mark.parametrize("language", [*dict(settings.LANGUAGES), MADE_UP])
def test_every_languages_court_letters_have_a_shape(language):
    courts = courts_in(language)
    assert list(courts) == ["J", "Q", "K"]
    assert len(set(courts.values())) == 3
    assert shapes_in(language).count("<path") == 13 + 4


def test_the_shapes_follow_the_language_unless_english_ones_are_preferred():
    english = courts_in("en-gb")
    assert not set(courts_in(MADE_UP).values()) & set(english.values())
    with english_courts(True):
        assert courts_in(MADE_UP) == english


def test_the_first_readers_language_does_not_stick_to_the_board():
    english = render_board(deal(1))
    with translation.override(MADE_UP):
        translated = render_board(deal(1))
    for name in ("Kaarten", "Lege cel 2", "Hart-Dame"):
        assert f'aria-label="{name}"' in translated
        assert name not in english
    assert render_board(deal(1)) == english


@pytest.mark.parametrize(
    ("language", "prefers_english"), [("en-gb", False), (MADE_UP, False), (MADE_UP, True)]
)
def test_scripts_word_cards_and_refusals_as_the_server_does(node, language, prefers_english):
    cards = {"card": "QH", "wanted": "JH", "onto": "TS"}
    values = {"length": 5, "limit": 4}
    parsed = {name: Card.parse(code) for name, code in cards.items()}
    with translation.override(language), english_courts(prefers_english):
        labels, names = list(map(card_label, DECK)), list(map(card_name, DECK))
        refusals = [worded(Refusal(code, **parsed, **values)) for code in WORDING]
        [script] = re.findall(r"<script.*?>(.*)</script>", shapes_in(language))
    questions = {
        "script": script,
        "cards": list(map(str, DECK)),
        "refusals": [{"code": code, **cards, **values} for code in WORDING],
        "texts": [f"({label})" for label in labels],
    }

    output = subprocess.check_output(
        [node, Path(__file__).with_name("words.mjs")], input=json.dumps(questions).encode()
    )

    assert json.loads(output) == {
        "labels": labels,
        "names": names,
        "refusals": refusals,
        "spoken": [f"({name})" for name in names],
        "split": [["(", label, ")"] for label in labels],
    }


def test_a_refusal_inside_a_transcript_is_translated_but_stays_english_as_text():
    with translation.override(MADE_UP):
        with pytest.raises(IllegalMove) as raised:
            play_through(deal(1), [WrittenMove("1h", 3)], auto_play=True)
        assert worded(raised.value).endswith(" 6♠ na A♠.")
        assert str(raised.value) == (
            'Move 1, "1h" on line 3, cannot be played. The A♠ must go home before the 6♠.'
        )


def test_a_reason_has_the_readers_court_letters():
    queen, king = Card.parse("QH"), Card.parse("KH")
    with translation.override(MADE_UP):
        words = reason_in_words(Reason(Why.UNCOVERS_FOR_HOME, 1, queen, followers=(king,)))
    assert words == "Uncovers the D♥, which goes home on the next move. The R♥ follows it."


def test_a_scores_lines_are_translated_with_their_figures():
    start, moves, *_, seconds = (line.label for line in Tally(1, 0, 0, 1234).lines)
    assert list(map(str, (start, moves, seconds))) == ["Start", "1 move", "1,234 seconds"]
    with translation.override(MADE_UP):
        assert (worded(start), worded(seconds)) == ("Begin", "1.234 tellen")
