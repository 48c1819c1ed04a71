"""Under the pseudo-language, nothing that the server says to a player has English in it."""

import re
from pathlib import Path

import pytest
from django.test.signals import template_rendered
from django.utils.translation import override

from games.card_words import worded
from games.engine.cards import Card
from games.engine.reasons import Reason, Why
from games.engine.refusals import WORDING, Refusal
from games.reason_words import reason_in_words
from tests.support import account_walks, walks
from tests.support.board_files import BOARDS, REFUSED_BOARDS
from tests.support.english import english_in, english_in_html, english_in_json
from tests.support.pseudo_language import CODE, pseudo
from tests.support.walker import Walk, Walker
from translating.extraction import ROOT

pytestmark = [
    pytest.mark.usefixtures("pseudo_language"),
    pytest.mark.xdist_group("pseudo-language"),
    pytest.mark.filterwarnings("ignore:.*verify_top_origin"),
]

TEMPLATES = ROOT / "templates"
WALKS = [
    *(walks.newcomer, walks.furnished_member, walks.table, walks.win, walks.daily),
    *(walks.study, walks.together),
    *(account_walks.refused_forms, account_walks.signing_up, account_walks.passwords_and_addresses),
    *(account_walks.passkeys, account_walks.other_accounts, account_walks.reminder),
    account_walks.errors,
]
# These have no words. They style django-allauth's own pages, and none that we offer uses them.
NOT_WALKED = {f"allauth/elements/{name}.html" for name in ("alert", "badge", "fields")}
QUEEN, KING = Card.parse("QH"), Card.parse("KS")


@pytest.fixture
def rendered():
    """The files of the templates rendered so far."""
    files = set()

    def note(template, **_):
        files.add(Path(template.origin.name))

    template_rendered.connect(note)
    yield files
    template_rendered.disconnect(note)


def test_every_page_partial_and_mail(db, github, jobs, settings, sent_mail, rendered):
    walk = Walk(jobs, settings, sent_mail)
    for each in WALKS:
        each(walk)
    for mail in sent_mail():
        walk.found |= dict.fromkeys(english_in(mail.subject, *mail.body.splitlines()), mail.subject)
    missed = {
        path.relative_to(TEMPLATES).as_posix() for path in {*TEMPLATES.rglob("*.*")} - rendered
    }
    assert walk.found == {}
    assert missed == NOT_WALKED


@pytest.mark.parametrize("is_run", [False, True])
@pytest.mark.parametrize("count", [1, 2])
def test_every_reason_for_a_hint(is_run, count):
    reasons = [Reason(why, count, QUEEN, is_run, KING, (KING,) * count, count) for why in Why]
    with override(CODE):
        assert english_in(*map(reason_in_words, reasons)) == []


def test_every_refusal_of_a_move():
    values = {"card": QUEEN, "onto": KING, "wanted": KING, "length": 5, "limit": 4}
    with override(CODE):
        assert english_in(*(worded(Refusal(code, **values)) for code in WORDING)) == []


@pytest.mark.parametrize(
    "text",
    [
        *((BOARDS / name).read_text() for name in REFUSED_BOARDS),
        *("", "?", "\0", "0", "KS", "KS KS", "KS | KH", "KS QS JS TS 9S | KH", "- " * 40_000),
        "Foundations: H-K C-K D-K S-Q\nFreecells: KS KH KD KC QS",
        "Foundations: H-5 H-6\nKS",
        *(f"Deal 4\n{moves}" for moves in ("57 aa", "57 ah", "KS>h", "57 1h", "18v9")),
    ],
    ids=lambda text: text[:20].encode(),
)
def test_a_board_that_cannot_be_read(db, text):
    visitor = Walker({})
    visitor.send("/solver/", 400, board=text)
    # The box gives the text back, and the message may quote it.
    words = re.findall("[A-Za-z]{2,}", " ".join(visitor.found))
    assert [word for word in words if word not in text] == []


@pytest.mark.parametrize(
    "html",
    [
        "<title>You won</title>",
        "<dialog><template><p>You won</p></template></dialog>",
        '<button aria-label="You won">{% translate "Close" %}</button>',
        '<meta property="og:description" content="You won">',
        '<button data-share-text="You won"></button>',
        '<script type="application/json">{"frames": [{"note": "You won"}]}</script>',
        '{% translate "You won" context "in no catalogue" %}',
    ],
)
def test_text_that_is_planted_in_a_page_is_found(db, settings, tmp_path, html):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/footer.html").write_text(html)
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path, TEMPLATES]}]
    visitor = Walker({})
    visitor.see("/privacy/")
    assert visitor.found == {"You won": "/privacy/"}


def test_a_word_that_is_passed_into_a_sentence_is_found():
    sentence = pseudo("The <b>%(card)s</b> is %(place)s.")
    assert english_in_html(sentence % {"card": "Q♥", "place": "home"}) == ["íš home."]
    assert english_in_json({"notice": sentence % {"card": "QH", "place": 4}}) == []
