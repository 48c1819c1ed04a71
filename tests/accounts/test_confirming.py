"""Signing up where the address must be confirmed first."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.addresses.ownership import set_address
from accounts.jobs import prune_sign_ups
from accounts.listing import is_listed
from accounts.models import Player, SignUp, User
from tests.support.mail_server import code_in, link_in
from tests.support.members import (
    PASSWORD,
    confirmed_member,
    member,
    sign_in,
    sign_up,
    signed_in_as,
)
from tests.support.racing import at_once
from tests.support.winning import win_deal

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("confirmation_required")]

ONE, TYPO = "one@example.com", "oen@example.com"
WAITING = "/accounts/confirm-email/"
BOTH_DEVICES = {"password": PASSWORD, "others": "on"}


def guest_who_won(deal):
    client = Client()
    client.get("/help/")
    client.post("/settings/", {"large_print": "on"})
    win_deal(Player.objects.latest("pk"), deal)
    return client


def deals_won(client):
    player = client.get("/accounts/").context["player"]
    return sorted(player.results.values_list("deal_number", flat=True)) if player else []


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


@pytest.fixture
def phone():
    return guest_who_won(4)


@pytest.fixture
def mail(phone, sent_mail):
    """Of the phone's sign-up."""
    sign_up(phone)
    [message] = sent_mail(ONE)
    return message


def test_there_is_no_account_until_the_link_is_followed_and_confirmed(phone, mail):
    assert phone.get(link_in(mail)).status_code == 200  # as a mail scanner does
    assert (signed_in_as(phone), User.objects.count()) == (None, 0)
    player = phone.post(link_in(mail), follow=True).context["player"]
    assert (player.display_name, is_listed(player), deals_won(phone)) == ("Player 1", True, [4])
    assert "expired or has been used" in Client().get(link_in(mail)).text


@pytest.mark.parametrize("form", ["{}", " {}\n", "code: {}.", "\u200e{}"])
def test_the_code_confirms_in_the_browser_that_signed_up(phone, mail, form):
    phone.post(WAITING, {"code": form.format(code_in(mail))})
    assert (signed_in_as(phone), deals_won(phone)) == (ONE, [4])


def test_guessing_the_code_is_limited_even_by_signing_up_again(phone, mail, settings):
    settings.LIMIT_FACTOR = 1
    wrong = "0000 0000" if code_in(mail) != "0000 0000" else "1111 1111"
    with time_machine.travel(timezone.now(), tick=False):
        for _ in range(20):
            assert "not the code" in phone.post(WAITING, {"code": wrong}).text
        sign_up(phone)
        assert "too many wrong tries" in phone.post(WAITING, {"code": code_in(mail)}).text
    assert not User.objects.exists()


def test_confirming_on_a_desktop_brings_both_histories_and_signs_the_phone_in(phone, mail):
    desktop = guest_who_won(7)
    desktop.post(link_in(mail), BOTH_DEVICES)
    assert (signed_in_as(desktop), deals_won(desktop)) == (ONE, [4, 7])
    assert (signed_in_as(phone), deals_won(phone)) == (ONE, [4, 7])
    assert Player.objects.get().preferences.large_print


def test_the_phone_can_be_left_signed_out(phone, mail, client):
    client.post(link_in(mail), {"password": PASSWORD})
    assert (deals_won(client), signed_in_as(phone), deals_won(phone)) == ([4], None, [])


def test_the_phone_is_signed_in_only_once(phone, mail, client):
    cookie = phone.cookies["sign_up"].value
    client.post(link_in(mail), BOTH_DEVICES)
    assert signed_in_as(phone) == ONE
    phone.post("/accounts/logout/")
    assert signed_in_as(phone) is None
    phone.cookies["sign_up"] = cookie
    with later(minutes=2):
        assert signed_in_as(phone) is None


def test_a_new_password_ends_the_phones_claim(phone, mail, client):
    client.post(link_in(mail), BOTH_DEVICES)
    new = dict.fromkeys(["password1", "password2"], "eight long columns")
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD} | new)
    assert signed_in_as(phone) is None


def test_a_guests_form_is_not_taken_for_the_members(phone, mail, client):
    client.post(link_in(mail), BOTH_DEVICES)
    phone.post("/accounts/delete/", {"understood": "on"}, headers={"Accept": "text/html"})
    assert (signed_in_as(phone), deals_won(client)) == (ONE, [4])


@pytest.mark.parametrize("form", [{}, {"password": "a guess", "others": "on"}])
def test_a_stranger_who_gets_the_mail_gains_nothing(phone, mail, client, form):
    client.post(link_in(mail), form)
    client.post(WAITING, {"code": code_in(mail)})
    assert (signed_in_as(client), User.objects.count(), deals_won(phone)) == (None, 0, [4])


def test_a_stranger_who_gets_the_mail_can_sign_up_for_themselves(phone, mail, client):
    sign_up(client, "Stranger", ONE, "another password")
    client.post(link_in(mail), {"others": "on"})
    assert (signed_in_as(client), deals_won(client)) == (ONE, [])
    assert (signed_in_as(phone), deals_won(phone)) == (None, [4])


@pytest.mark.parametrize("on_the_phone", [True, False])
def test_typing_anothers_address_gains_nothing_when_they_confirm(phone, mail, client, on_the_phone):
    intruder = guest_who_won(7)
    sign_up(intruder, "Intruder", ONE, "another password")
    (phone if on_the_phone else client).post(link_in(mail), BOTH_DEVICES)
    assert (signed_in_as(intruder), deals_won(intruder)) == (None, [7])
    assert (signed_in_as(phone), deals_won(phone)) == (ONE, [4])
    assert User.objects.get().check_password(PASSWORD)


def test_signing_in_before_confirming_joins_the_wait(phone, mail):
    tablet = guest_who_won(7)
    assert sign_in(tablet, ONE).url == WAITING
    tablet.post(WAITING, {"code": code_in(mail), "others": "on"})
    assert (deals_won(tablet), signed_in_as(phone)) == ([4, 7], ONE)


def test_a_mistyped_address_is_corrected(phone, sent_mail):
    sign_up(phone, "Ace", TYPO)
    [astray] = sent_mail(TYPO)
    assert ONE in phone.post(WAITING, {"email": ONE}, follow=True).text
    assert "expired or has been used" in Client().get(link_in(astray)).text
    assert "not the code" in phone.post(WAITING, {"code": code_in(astray)}).text
    phone.post(link_in(sent_mail(ONE)[0]))
    assert (Player.objects.get().display_name, signed_in_as(phone)) == ("Ace", ONE)


@pytest.mark.parametrize("form", [{"email": ONE}, {"cancel": ""}])
def test_mail_to_a_mistyped_address_is_taken_back_if_it_has_not_gone(phone, sent_mail, form):
    sign_up(phone, "Ace", TYPO)
    phone.post(WAITING, form)
    assert (sent_mail(TYPO), deals_won(phone)) == ([], [4])


def test_the_name_stays_free_until_the_address_is_confirmed(phone, mail):
    member("Player 1")
    page = phone.post(link_in(mail), follow=True)
    assert "Somebody took your display name" in page.text
    assert (signed_in_as(phone), page.context["player"].display_name) == (ONE, "")


def test_only_the_mail_tells_that_an_address_is_registered(sent_mail):
    confirmed_member(email=ONE)

    def seen(address, name):
        client = Client()
        response = sign_up(client, name, address)
        sent_mail()
        words = strip_tags(client.get(WAITING).text).replace(address, "")
        again = sign_up(Client(), name, f"other-{address}")
        return response.redirect_chain, sorted(client.cookies), words, again.redirect_chain

    assert seen(ONE, "Ace") == seen(TYPO, "King")
    [warning] = sent_mail(ONE)
    assert "/accounts/password/reset/" in warning.body
    assert "/confirm-email/" not in warning.body


def test_a_sign_up_lasts_seven_days(phone, mail):
    with later(days=7, minutes=1):
        assert "expired or has been used" in phone.post(link_in(mail)).text
        assert "No sign-up is waiting" in phone.get(WAITING).text
        prune_sign_ups()
    assert (SignUp.objects.count(), deals_won(phone)) == (0, [4])


@pytest.mark.both_ways
@pytest.mark.django_db(transaction=True)
def test_confirming_on_two_devices_at_once_makes_one_account(phone, mail, client):
    answers = at_once(
        lambda: phone.post(WAITING, {"code": code_in(mail)}),
        lambda: client.post(link_in(mail), BOTH_DEVICES),
    )
    assert all(answer.status_code < 400 for answer in answers)
    assert (User.objects.count(), signed_in_as(phone), deals_won(phone)) == (1, ONE, [4])


@pytest.fixture
def unconfirmed():
    """An account as version 1 made it at sign-up."""
    player = member("Ace", ONE)
    set_address(player.user, ONE, verified=False)
    return player


@pytest.mark.parametrize("address", [ONE, TYPO])
def test_an_account_from_version_1_is_confirmed_or_corrected(
    phone, unconfirmed, sent_mail, address
):
    assert sign_in(phone, ONE).url == WAITING
    phone.post(WAITING, {"email": address})
    phone.post(WAITING, {"code": code_in(sent_mail(address)[-1])})
    assert (signed_in_as(phone), deals_won(phone)) == (address, [4])
    assert Player.objects.get() == unconfirmed


def test_an_account_that_was_never_opened_gives_way_to_the_addresss_owner(unconfirmed, phone, mail):
    phone.post(link_in(mail))
    assert (Player.objects.get().display_name, signed_in_as(phone)) == ("Player 1", ONE)
