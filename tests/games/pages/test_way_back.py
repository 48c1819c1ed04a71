"""The links to signing up and in carry the page to come back to."""

import re

import pytest

from accounts.models import Player
from tests.support.members import record

pytestmark = pytest.mark.django_db


def links(response):
    return re.findall(r'href="/accounts/((?:login|signup)/[^"]*)"', response.text)


@pytest.mark.parametrize(
    ("path", "link"),
    [
        ("/history/?show=won", "login/?next=%2Fhistory%2F%3Fshow%3Dwon"),
        ("/", "login/"),
        ("/accounts/password/reset/", "login/"),
        ("/accounts/signup/?next=/deal/617/", "login/?next=%2Fdeal%2F617%2F"),
    ],
)
def test_the_menu(client, path, link):
    assert set(links(client.get(path))) == {link}


def test_a_part_of_a_page_leads_back_to_the_whole(client):
    client.post("/settings/", {"sound": "on"})
    record(Player.objects.get())
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/daily/"}
    part = client.get("/leaderboards/deal/617/", headers=headers)
    assert "signup/?next=%2Fdaily%2F" in links(part)


def test_an_address_that_cannot_be_read_is_left_out(client):
    page = client.get("/help/", headers={"HX-Request": "true", "HX-Current-URL": "http://["})
    assert links(page) == ["login/"]
