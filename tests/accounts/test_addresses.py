"""Changing an address."""

from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.test import Client

from accounts.models import User
from tests.support.mail_server import link_in
from tests.support.members import (
    PASSWORD,
    confirmed_member,
    member,
    sign_in,
    sign_up,
    signed_in_as,
)

pytestmark = pytest.mark.django_db

OLD, NEW = "old@example.com", "new@example.com"
PAGE = "/accounts/email/"


def change(client, address=NEW, action="action_add"):
    return client.post(PAGE, {action: "", "email": address}, follow=True)


def opens_an_account(address):
    client = Client()
    sign_in(client, address)
    return signed_in_as(client) is not None


@pytest.fixture(params=["unconfirmed", "confirmed", "confirmed in production"])
def owner(request):
    client = Client()
    if request.param == "unconfirmed":
        sign_up(client, email=OLD)
        return client
    if request.param == "confirmed in production":
        request.getfixturevalue("confirmation_required")
    confirmed_member(email=OLD)
    sign_in(client, OLD)
    return client


def test_the_old_address_works_until_the_new_one_is_confirmed(owner, sent_mail):
    assert f'href="{PAGE}">Change' in owner.get("/accounts/").text
    change(owner)
    assert (signed_in_as(owner), opens_an_account(OLD), opens_an_account(NEW)) == (OLD, True, False)
    owner.post(link_in(sent_mail(NEW)[0]))
    assert (signed_in_as(owner), opens_an_account(OLD), opens_an_account(NEW)) == (NEW, False, True)
    assert list(EmailAddress.objects.values_list("email", "verified")) == [(NEW, True)]


def test_the_old_address_is_told_only_if_it_was_confirmed(owner, sent_mail):
    was_confirmed, before = EmailAddress.objects.get().verified, len(sent_mail(OLD))
    change(owner)
    owner.post(link_in(sent_mail(NEW)[0]))
    assert [NEW in each.body for each in sent_mail(OLD)[before:]] == [True] * was_confirmed


def test_any_number_of_unconfirmed_members_can_change(sent_mail):
    for number in range(3):
        client = Client()
        sign_up(client, f"Player {number}", f"{number}-{OLD}")
        assert "A change is waiting" in change(client, f"{number}-{NEW}").text
    assert not User.objects.filter(email="").exists()


@pytest.mark.parametrize("instead", [(NEW, "action_remove"), ("third@example.com", "action_add")])
def test_a_change_that_is_cancelled_or_replaced_has_a_dead_link(owner, sent_mail, instead):
    change(owner)
    link = link_in(sent_mail(NEW)[0])
    assert NEW not in change(owner, *instead).text
    assert "expired or has been used" in owner.post(link).text
    assert signed_in_as(owner) == OLD


def test_in_another_browser_the_link_needs_the_password(owner, sent_mail, client):
    change(owner)
    link = link_in(sent_mail(NEW)[0])
    assert "not the right password" in client.post(link, {"password": "a guess"}).text
    assert (signed_in_as(owner), signed_in_as(client)) == (OLD, None)
    client.post(link, {"password": PASSWORD})
    assert (signed_in_as(owner), signed_in_as(client)) == (NEW, NEW)


def test_an_address_that_is_only_being_changed_to_gets_no_reset_link(owner, sent_mail, client):
    change(owner)
    client.post("/accounts/password/reset/", {"email": NEW})
    assert ["/reset/key/" in each.body for each in sent_mail(NEW)] == [False, False]


def test_a_change_that_is_never_confirmed_does_not_block_the_real_owner(owner, sent_mail, client):
    change(owner)
    sign_up(client, "Owner", NEW, "another password")
    change_mail, sign_up_mail = sent_mail(NEW)
    client.post(link_in(sign_up_mail))
    assert signed_in_as(client) == NEW
    owner.post(link_in(change_mail))
    assert signed_in_as(owner) == OLD


def test_an_address_that_an_unconfirmed_account_took_meanwhile_is_refused(client, sent_mail):
    sign_up(client)
    change(client)
    member(email=NEW)
    assert "Another account already" in client.post(link_in(sent_mail(NEW)[0]), follow=True).text
    assert not EmailAddress.objects.get(email=NEW).verified


def test_without_mail_the_change_is_made_at_once(client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    member(email="taken@example.com")
    sign_up(client, email=OLD)
    assert "Another account already" in change(client, "taken@example.com").text
    change(client)
    assert (opens_an_account(OLD), opens_an_account(NEW)) == (False, True)


def mend():
    import_module("accounts.migrations.0004_mend_addresses").mend(apps, None)


def blanked_account():
    """As version 1 left one whose unconfirmed address was changed."""
    user = member().user
    User.objects.filter(pk=user.pk).update(email="")
    EmailAddress.objects.create(user=user, email=NEW, primary=False, verified=False)
    return user


def test_a_blanked_account_gets_the_address_that_it_was_changing_to(client):
    blanked_account()
    mend()
    sign_in(client, NEW)
    assert signed_in_as(client) == NEW
    assert EmailAddress.objects.get().primary


def test_a_blanked_account_takes_no_address_from_another_and_can_choose_one(client, sent_mail):
    user = blanked_account()
    other = User.objects.create_user(NEW, "another password")
    mend()
    assert User.objects.get(email=NEW) == other
    sign_in(client, NEW)
    assert client.get("/accounts/").context["user"] == user
    assert ".invalid" not in client.get("/accounts/").text + client.get(PAGE).text
    change(client, OLD)
    client.post(link_in(sent_mail(OLD)[0]))
    assert signed_in_as(client) == OLD


def test_a_stored_address_loses_its_invisible_marks(client):
    user = member(email="one@example.com\u200e").user
    EmailAddress.objects.create(user=user, email=user.email, primary=True)
    mend()
    assert User.objects.get().email == EmailAddress.objects.get().email == "one@example.com"
