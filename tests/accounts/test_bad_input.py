"""What Postgres cannot store must be turned away before it gets there."""

import pytest
from allauth.account.models import EmailAddress

from accounts.models import User
from tests.support.members import PASSWORD, member, sign_in

pytestmark = pytest.mark.django_db

ADDRESSES = {
    "long": "a" * 64 + "@" + ("b" * 60 + ".") * 4 + "com",
    "nul": "a\x00@example.com",
    "blank": " ",
}


@pytest.mark.parametrize("address", ADDRESSES.values(), ids=ADDRESSES)
def test_a_bad_address_is_refused_on_every_form(client, address):
    form = {"email": address, "login": address, "display_name": "Ace", "action_add": ""}
    form |= {"password": PASSWORD, "password1": PASSWORD}
    for url in "signup/", "login/":
        assert client.post(f"/accounts/{url}", form).context["form"].errors
    assert client.post("/accounts/password/reset/", form).status_code < 400
    sign_in(client, member().user.email)
    assert client.post("/accounts/email/", form).context["form"].errors
    assert User.objects.count() == 1
    assert not EmailAddress.objects.filter(primary=False, email__startswith="a").exists()


@pytest.mark.parametrize("url", ["confirm-email/x:y:z/", "password/reset/key/" + "f" * 40 + "-x/"])
def test_a_damaged_link_says_so(client, url):
    assert "expired or has been used" in client.get(f"/accounts/{url}", follow=True).text


@pytest.mark.parametrize("onward", ["http://[", "//[::1", "/a\nb", "/" + "a" * 20_000])
def test_a_damaged_next_leads_to_the_table(client, onward):
    for url in "login/", "signup/", "password/reset/":
        assert client.get(f"/accounts/{url}", {"next": onward}).status_code == 200
    form = {"login": member().user.email, "password": PASSWORD, "next": onward}
    assert client.post("/accounts/login/", form).url == "/"


@pytest.mark.parametrize("url", ["/accounts/name/", "/accounts/listing/"])
def test_a_forms_address_leads_to_its_page(client, url):
    sign_in(client, member().user.email)
    assert client.get(url).url == "/accounts/"
