"""Text that comes from Django and django-allauth."""

from pathlib import Path

import allauth
import django
import pytest
from babel.messages.pofile import read_po
from django.utils.html import escape
from django.utils.translation import gettext, override

from tests.support.members import PASSWORD, member, sign_up
from translating.extraction import marked_text

DJANGO = Path(django.__file__).parent
LIBRARIES = [DJANGO / "conf", DJANGO / "contrib/auth", DJANGO / "contrib/humanize"]
LIBRARIES += [Path(allauth.__file__).parent]


def test_the_libraries_still_have_each_text_that_we_translate_for_them():
    theirs = set()
    for folder in LIBRARIES:
        with (folder / "locale/en/LC_MESSAGES/django.po").open("rb") as file:
            theirs |= {(each.context, each.id) for each in read_po(file)}
    here = "accounts/library_words.py"
    ours = {(each.context, each.id) for each in marked_text() if here in dict(each.locations)}
    assert ours
    assert ours - theirs == set()


@pytest.mark.parametrize("language", ["en-gb", "de"])
def test_a_label_keeps_the_capitals_of_its_language(db, client, language):
    client.force_login(member().user)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    page = client.get("/accounts/password/change/", headers={"Accept-Language": language})
    with override(language):
        assert f">{gettext('Current password')}</label>" in page.text


def test_a_password_like_the_address_is_refused_in_one_language(db, client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    page = sign_up(client, email="somebody@example.com", password="somebody@example.com")
    with override("de"):
        assert escape(gettext("The password is too similar to the email address.")) in page.text
