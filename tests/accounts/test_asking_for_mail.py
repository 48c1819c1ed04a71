"""What the pages say of a mail, and how often anybody may ask for one."""

import re
from datetime import timedelta
from html import unescape

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from core.mail.sending import deliver_mail
from tests.support.members import PASSWORD, confirmed_member, member, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db

ONE = "one@example.com"


@pytest.fixture(autouse=True)
def clock(settings):
    """Stopped, early in a minute and an hour, since limits renew with those."""
    settings.LIMIT_FACTOR = 1
    with time_machine.travel(timezone.now().replace(minute=0, second=1), tick=False) as stopped:
        yield stopped


@pytest.fixture(params=["sign-up", "address", "new address", "reset", "reset for nobody"])
def asked(request, client, smtp):
    """The page after asking for a mail, and the URL and form that ask for it again."""
    again = "/accounts/email/", {"action_send": "", "email": ONE}
    match request.param:
        case "sign-up":
            request.getfixturevalue("confirmation_required")
            return sign_up(client), ("/accounts/confirm-email/", {"resend": ""})
        case "address":
            sign_up(client)
            return client.get("/accounts/email/"), again
        case "new address":
            sign_in(client, confirmed_member().user.email)
            return client.post(again[0], {"action_add": "", "email": ONE}, follow=True), again
        case "reset":
            member(email=ONE)
    again = "/accounts/password/reset/", {"email": ONE}
    return client.post(*again, follow=True), again


def poll(client, page):
    return client.get(unescape(re.search(r'hx-get="(/accounts/mail-status/[^"]+)', page.text)[1]))


def test_a_page_says_sent_only_once_the_server_has_the_mail(client, asked, smtp, clock):
    page, _ = asked
    assert ("is about to go" in page.text, "was sent" in page.text) == (True, False)
    assert poll(client, page).status_code == 204
    smtp.mood = "refuses"
    deliver_mail()
    assert "has not gone yet" in poll(client, page).text
    smtp.mood = "works"
    clock.shift(timedelta(minutes=1))
    deliver_mail()
    assert "was sent" in poll(client, page).text
    assert len(smtp.mail(ONE)) == 1


def test_a_page_says_that_an_address_was_refused(client, asked, smtp):
    smtp.replies[ONE] = "550 Unknown"
    deliver_mail()
    assert "refused the email" in poll(client, asked[0]).text


def test_asking_again_too_soon_or_too_often_says_that_nothing_was_sent(client, asked, smtp, clock):
    def ask():
        text = client.post(*asked[1], follow=True).text
        deliver_mail()
        return re.findall(r"No new email was sent.*?(Try again in .*?)\.", text)

    clock.shift(timedelta(seconds=20))
    assert (ask(), len(smtp.mail(ONE))) == (["Try again in 40 seconds"], 1)
    for _ in range(4):
        clock.shift(timedelta(minutes=1))
        assert ask() == []
    clock.shift(timedelta(minutes=1))
    assert (ask(), len(smtp.mail(ONE))) == (["Try again in 55 minutes"], 5)


@pytest.mark.parametrize("ticket", ["", "1", "1:x", "\0", "9" * 5000])
def test_a_made_up_ticket_tells_nothing(client, ticket):
    sign_up(client)
    assert client.get("/accounts/mail-status/", {"ticket": ticket}).text.strip() == ""


@pytest.mark.parametrize("confirmation", ["optional", "mandatory"])
def test_a_class_behind_one_address_signs_up_in_a_minute(settings, sent_mail, confirmation):
    settings.ACCOUNT_EMAIL_VERIFICATION = confirmation
    for number in range(40):
        client = Client()
        assert (
            sign_up(client, f"Pupil {number}", f"{number}@example.com", "short").status_code == 200
        )
        assert sign_up(client, f"Pupil {number}", f"{number}@example.com").redirect_chain
    assert len(sent_mail()) == 40


def test_classmates_mistakes_do_not_lock_out_a_correct_password(client):
    member(email=ONE)
    for number in range(120):
        sign_in(Client(), f"{number % 40}@example.com", "a typo")
    sign_in(client, ONE)
    assert signed_in_as(client) == ONE


def test_guesses_at_one_account_are_limited(client):
    member(email=ONE)
    for _ in range(10):
        sign_in(Client(), ONE, "a guess")
    assert "too many tries" in sign_in(client, ONE).text


@pytest.mark.parametrize("url", ["signup/", "login/", "password/reset/"])
def test_a_refusal_says_when_to_try_again(client, settings, clock, url):
    settings.ACCOUNT_RATE_LIMITS = dict.fromkeys(["signup", "login", "reset_password"], "1/m/ip")

    def post(number):
        return client.post(f"/accounts/{url}", {"email": f"{number}@example.com"})

    post(1)
    refused = post(2)
    assert refused.status_code == 429
    clock.shift(timedelta(seconds=int(refused["Retry-After"])))
    assert post(3).status_code < 400


@pytest.mark.usefixtures("confirmation_required")
@pytest.mark.parametrize("ending", [{"cancel": ""}, {"email": "other@example.com"}])
def test_a_mail_that_no_longer_works_does_not_hold_up_the_next(client, sent_mail, ending):
    for count in range(1, 6):
        assert "No new email" not in sign_up(client).text
        assert len(sent_mail(ONE)) == count
        client.post("/accounts/confirm-email/", ending)
    assert "too many were asked for" in sign_up(client).text
    later = client.get("/accounts/confirm-email/").text
    assert ("no longer works" in later, "was sent" in later) == (True, False)


def test_a_cancelled_change_can_be_asked_for_again_at_once(client, sent_mail):
    sign_in(client, confirmed_member().user.email)
    for count in (1, 2):
        client.post("/accounts/email/", {"action_add": "", "email": ONE})
        assert len(sent_mail(ONE)) == count
        client.post("/accounts/email/", {"action_remove": "", "email": ONE})


@pytest.mark.usefixtures("confirmation_required")
def test_signing_in_before_confirming_says_why_it_waits(client, sent_mail):
    sign_up(Client())
    assert len(sent_mail(ONE)) == 1
    page = client.get(sign_in(client, ONE).url).text
    assert "To sign in, first confirm" in page
    assert ("The email was sent" in page, "No new email" in page) == (True, False)


def test_a_notice_names_the_site_and_says_what_to_do(client, sent_mail):
    confirmed_member(email=ONE)
    sign_in(client, ONE)
    form = {"oldpassword": PASSWORD, "password1": "eight columns", "password2": "eight columns"}
    client.post("/accounts/password/change/", form)
    [notice] = sent_mail(ONE)
    assert notice.subject == "Your FreeCell password was changed"
    assert ":00 UTC" in notice.body
    links = re.findall(r"http\S+", notice.body)
    assert [Client().get(link).status_code for link in links] == [200, 200]


def test_the_account_page_offers_no_mail_on_a_server_without_it(client, settings):
    sign_up(client)
    assert "Set a reminder" in client.get("/accounts/").text
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    settings.FREECELL_PRODUCTION = True
    page = client.get("/accounts/").text
    assert "once the people who run this server have confirmed" in page
    assert not re.search("Set a reminder|Change or confirm|Confirm your email", page)
