"""The language of mail, of its links' pages, and of messages around signing in and out."""

import re
from datetime import timedelta
from html import unescape

import pytest
import time_machine
from django.core.mail import EmailMessage
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, override, trans_real

from accounts.language import language_of
from accounts.models import Player, User
from core.mail import queue_mail
from core.mail.sending import deliver_mail
from games.play import change_preferences
from games.reminders.jobs import queue_reminders
from tests.support.mail_server import code_in, link_in, text_of
from tests.support.members import PASSWORD, confirmed_member, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db

ONE = "one@example.com"
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


@pytest.fixture(autouse=True)
def labelled_translations(monkeypatch):
    """Each text names its language, so that a wrong one shows whatever the catalogues hold."""
    plain = trans_real.DjangoTranslation.gettext

    def labelled(self, text):
        words = plain(self, text).partition("〔")[0]  # without the label of its fallback
        is_sentence = " " in text and "\x04" not in text
        return f"{words}〔{self.language()}〕" if is_sentence else words

    monkeypatch.setattr(trans_real.DjangoTranslation, "gettext", labelled)


def browser(language):
    return Client(headers={"Accept-Language": language})


def account(picked="", last=""):
    player = confirmed_member(email=ONE)
    change_preferences(player, language=picked)
    Player.objects.update(last_language=last)
    return player


def said(language, text):
    with override(language):
        return gettext(text)


def delivered(smtp, language, subject):
    deliver_mail()
    mail = smtp.mail(ONE)[-1]
    assert mail["Content-Language"] == language
    assert mail["Subject"].lstrip() == said(language, subject)
    assert set(re.findall("〔(.*?)〕", text_of(mail))) == {language}
    return mail


def flashed(page):
    return [unescape(each) for each in re.findall(r'"notice success">\s*<p>(.*?)</p>', page.text)]


@pytest.mark.parametrize("repeats", [1, 40])
def test_any_script_arrives_whole(smtp, repeats):
    subject = "Bestätige deine Adresse : フリーセルのメールアドレスを確認してください" * 2
    body = "Grüße, ¿qué tal ? リンクを開いてください。" * repeats
    queue_mail(EmailMessage(subject, body, to=[ONE]), "test")
    deliver_mail()
    [mail] = smtp.mail(ONE)
    assert (mail["Subject"].lstrip(), text_of(mail).strip()) == (subject, body)


@pytest.mark.parametrize(("picked", "language"), [("ja", "ja"), ("", "fr")])
def test_a_reset_and_its_link_follow_the_pick_or_else_the_browser(smtp, picked, language):
    account(picked, last="de")
    visitor = browser("fr")
    page = visitor.post("/accounts/password/reset/", {"email": ONE}, follow=True)
    assert set(re.findall("〔(.*?)〕", page.text)) == {page["Content-Language"]} == {"fr"}
    mail = delivered(smtp, language, "Reset your FreeCell password")
    form = visitor.get(link_in(mail), follow=True)
    assert set(re.findall("〔(.*?)〕", form.text)) == {form["Content-Language"]} == {language}
    visitor.post(form.request["PATH_INFO"], dict.fromkeys(["password1", "password2"], "a new one!"))
    delivered(smtp, language, "Your FreeCell password was reset")


@pytest.mark.parametrize(("picked", "language"), [("ja", "ja"), ("", "de")])
def test_a_stranger_neither_sets_nor_sees_an_accounts_language(
    smtp, confirmation_required, picked, language
):
    account(picked, last="de")
    page = sign_up(browser("fr"))
    assert set(re.findall("〔(.*?)〕", page.text)) == {page["Content-Language"]} == {"fr"}
    delivered(smtp, language, "You already have a FreeCell account")


def test_a_member_who_has_only_signed_up_is_written_to_in_that_language():
    sign_up(browser("de"))
    assert language_of(Player.objects.get()) == "de"


def test_a_sign_up_keeps_its_language_when_confirmed_in_another_members_browser(
    smtp, confirmation_required
):
    sign_up(browser("de"))
    mail = delivered(smtp, "de", "Confirm your email address for FreeCell")
    friend = browser("fr")
    friend.force_login(confirmed_member().user)
    friend.post(link_in(mail), {"password": PASSWORD})
    assert language_of(Player.objects.get(user__email=ONE)) == "de"


def test_the_admin_does_not_change_the_language_of_mail(client):
    player = account(last="de")
    User.objects.update(is_staff=True)
    client.force_login(player.user)
    client.post("/admin/password_change/")
    assert language_of(Player.objects.get()) == "de"


@pytest.mark.parametrize(("picked", "language", "link"), [("ja", "ja", "ja"), ("", "de", "fr")])
def test_the_reminder_is_in_the_language_it_was_asked_for_in(smtp, picked, language, link):
    visitor = browser("de")
    visitor.force_login(account(picked).user)
    with time_machine.travel(timezone.now().replace(hour=17), tick=False) as clock:
        visitor.post("/reminders/", {"hour": 18})
        clock.shift(timedelta(hours=1))
        queue_reminders()
        mail = delivered(smtp, language, "Today’s FreeCell deal is waiting")
    assert browser("fr").get(mail["List-Unsubscribe"].strip("<> "))["Content-Language"] == link


def test_messages_are_in_the_language_of_the_page_that_shows_them():
    account("ja")
    visitor = browser("de")
    sign_in(visitor, ONE)
    assert flashed(visitor.get("/accounts/")) == [said("ja", "You are signed in.")]
    visitor.post("/accounts/logout/")
    assert flashed(visitor.get("/accounts/")) == [said("de", "You have signed out.")]
    sign_in(visitor, ONE)
    visitor.get("/accounts/")
    visitor.post(reverse("delete_account"), {"understood": "on"})
    gone = said("de", "Everything we stored about you has been deleted.")
    assert flashed(visitor.get("/accounts/")) == [gone]


def test_a_browser_that_is_signed_in_by_a_confirmation_elsewhere_keeps_its_pick(
    smtp, confirmation_required
):
    visitor = browser("de")
    sign_up(visitor)
    change_preferences(Player.objects.get(), language="ja")
    deliver_mail()
    browser("fr").post(link_in(smtp.mail(ONE)[0]), {"password": PASSWORD, "others": "on"})
    page = visitor.get("/accounts/")
    assert (page["Content-Language"], flashed(page)) == ("ja", [said("ja", "You are signed in.")])


def test_an_address_and_its_code_may_be_typed_in_full_width(sent_mail, confirmation_required):
    visitor = browser("ja")
    sign_up(visitor, email=ONE.translate(FULL_WIDTH))
    code = code_in(sent_mail(ONE)[0])
    visitor.post("/accounts/confirm-email/", {"code": code.translate(FULL_WIDTH)})
    assert signed_in_as(visitor) == ONE


def test_the_code_that_shows_it_is_you_may_be_typed_in_full_width(sent_mail):
    visitor = browser("ja")
    visitor.force_login(account().user)
    visitor.post("/accounts/reauthenticate/code/", {"recipient": ONE})
    code = re.search(r"(?m)^[A-Z0-9-]{6,}$", sent_mail(ONE)[0].body)[0]
    typed = code.replace("-", "ー").translate(FULL_WIDTH)
    visitor.post("/accounts/reauthenticate/code/confirm/", {"code": typed})
    assert visitor.get(reverse("delete_account")).status_code == 200


def test_nobody_can_take_the_name_that_stands_for_a_hidden_one_in_any_language():
    page = sign_up(browser("de"), name=said("fr", "Name hidden"))
    refusal = said("de", "That name cannot be used here. Please choose another.")
    assert refusal in unescape(page.text)
