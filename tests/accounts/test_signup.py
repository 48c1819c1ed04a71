"""Signing up where the account works at once: locally, and on a server without mail."""

import pytest
from allauth.core.context import request_context
from django.contrib.auth.hashers import get_hasher
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages.storage import default_storage
from django.db import connection
from django.test import Client

from accounts.listing import is_listed
from accounts.models import User
from accounts.signup.forms import PasswordSignupForm
from tests.support.members import PASSWORD, member, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db


def request_from(client, rf):
    request = rf.post("/accounts/signup/")
    request.user, request.session = AnonymousUser(), client.session
    request._messages = default_storage(request)
    return request


def test_by_default_signing_up_works_at_once(client, sent_mail):
    response = sign_up(client, "玩家 1")
    player = response.context["player"]
    assert (player.display_name, player.user.email) == ("玩家 1", "one@example.com")
    assert is_listed(player)
    assert [message.to for message in sent_mail()] == [["one@example.com"]]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ＰＬＡＹＥＲ one", "is taken"),
        ("name HIDDEN", "cannot be used"),
        ("", "required"),
        ("a\x00", "Null characters"),
        ("two@example.com", "cannot be an email address"),
    ],
)
def test_a_bad_name_makes_no_account(client, name, cause):
    member("Player One")
    assert cause in sign_up(client, name, "two@example.com").text
    assert User.objects.count() == 1


def test_losing_a_race_for_a_name_leaves_no_half_made_account(client, rf):
    request = request_from(client, rf)
    with request_context(request):
        form = PasswordSignupForm(
            {"display_name": "Ace", "email": "slow@example.com", "password1": PASSWORD}
        )
        assert form.is_valid()
        member("ACE", "quick@example.com")
        user, response = form.try_save(request)
    assert (user, response.url) == (None, "/accounts/signup/")
    assert [user.email for user in User.objects.all()] == ["quick@example.com"]


@pytest.mark.parametrize(
    "typed",
    [
        "\u200eone@example.com",
        "\u202aone@example.com\u202c",
        "one@example.com\u200e ",
        "one@exam\u202cple.com",
        "\u00a0One@Example.COM\ufeff",
    ],
)
def test_an_address_pasted_with_invisible_marks_is_the_clean_one(client, sent_mail, typed):
    sign_up(client, email=typed)
    assert signed_in_as(client) == "one@example.com"
    other = Client()
    other.post("/accounts/password/reset/", {"email": typed})
    assert len(sent_mail("one@example.com")) == 2
    sign_in(other, typed)
    assert signed_in_as(other) == "one@example.com"


def test_a_domain_is_the_same_in_letters_and_in_punycode(client):
    sign_up(Client(), email="one@bücher.example")
    sign_in(client, "one@xn--bcher-kva.example")
    assert signed_in_as(client) == "one@xn--bcher-kva.example"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("confirmation", ["optional", "mandatory"])
def test_no_request_hashes_in_a_transaction_or_calls_the_mail_server(
    client, settings, smtp, monkeypatch, confirmation
):
    """On SQLite, every other player's move waits for a transaction."""
    settings.ACCOUNT_EMAIL_VERIFICATION = confirmation
    hasher, in_transaction = type(get_hasher()), []
    encode = hasher.encode

    def watched(*args, **kwargs):
        in_transaction.append(connection.in_atomic_block)
        return encode(*args, **kwargs)

    monkeypatch.setattr(hasher, "encode", watched)
    sign_up(client)
    sign_in(Client(), "one@example.com")
    Client().post("/accounts/password/reset/", {"email": "one@example.com"})
    assert set(in_transaction) == {False}
    assert smtp.calls == 0


def test_a_server_without_a_mail_service_says_where_the_link_went(
    client, settings, capsys, run_jobs
):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert "email sent" not in sign_up(client).text
    run_jobs()
    assert "/accounts/confirm-email/" in capsys.readouterr().out
    assert "printed on its console" in client.get("/accounts/email/").text
