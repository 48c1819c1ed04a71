import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from accounts.name_rules import LONGEST_KEY, LONGEST_STORED_NAME, name_key, tidy_name


@pytest.mark.parametrize(
    "name",
    [
        "Игрок 1",
        "玩家",
        "王",
        "プレイヤー",
        "플레이어",
        "لاعب",
        "بازی\u200cکن",
        "שחקן",
        "खिलाड़ी",
        "ผู้เล่น",
        "Người chơi",
        "Παίκτης",
        "🂡",
        "👩\u200d👩\u200d👧\u200d👦" * 10,
        "<b>Ace</b> & 'co'",
        "x" * 24,
    ],
)
def test_names_in_any_script_are_kept_as_typed(name):
    assert tidy_name(name) == name


def test_spaces_and_accents_are_tidied():
    assert tidy_name(" Cafe\u0301 \u00a0\t noir\n") == "Café noir"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x" * 25, "at most 24"),
        ("a" + "\u200d" * 200, "at most 24"),
        ("a\x00b", "U\\+0000"),
        ("a\u202eb", "U\\+202E"),
        ("a\ud800", "U\\+D800"),
        ("\u3164", "at least one letter"),
        ("\u2800", "at least one letter"),
        ("...", "at least one letter"),
        ("x" + "\u0301" * 9, "too many accents"),
        ("me@example.com", "email address"),
        ("me＠example.com", "email address"),
    ],
)
def test_a_refusal_names_its_cause(name, cause):
    with pytest.raises(ValidationError, match=cause):
        tidy_name(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ace", "aCE"),
        ("Ace", "Ａｃｅ"),
        ("Ace", "𝐀𝐜𝐞"),
        ("カード", "ｶｰﾄﾞ"),
        ("Straße", "STRASSE"),
        ("ΆΣΟΣ", "άσος"),
        ("ТУЗ", "туз"),
        ("İKİLİ", "ikili"),
        ("KIZ", "kız"),
        ("Ace", "A\u200dce\ufe0f"),
        ("Ace high", "Ace\u3000high"),
        ("Café", "Cafe\u0301"),
    ],
)
def test_look_alikes_share_a_key(one, other):
    assert name_key(tidy_name(one)) == name_key(tidy_name(other))


@pytest.mark.parametrize(("one", "other"), [("Café", "Cafe"), ("カート", "カード"), ("A 1", "A1")])
def test_different_names_do_not(one, other):
    assert name_key(one) != name_key(other)


@given(st.text(st.characters(), max_size=30))
def test_whatever_is_accepted_can_be_stored_and_is_its_own_look_alike(typed):
    try:
        name = tidy_name(typed)
    except ValidationError:
        return
    assert len(name) <= LONGEST_STORED_NAME
    assert 0 < len(name_key(name).encode().decode()) <= LONGEST_KEY
    assert name_key(name.upper()) == name_key(name.lower()) == name_key(name)
