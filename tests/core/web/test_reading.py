"""Requests that no browser sends are read if they can be, and otherwise refused in words."""

from io import BytesIO
from itertools import product
from urllib.parse import urlencode

import pytest
import requests

from tests.support.members import PASSWORD, member

pytestmark = pytest.mark.django_db

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=b"
TOKEN = "t" * 32
LOGIN = "/accounts/login/"


def sign_in_form(**more):
    email = member().user.email
    return urlencode({"login": email, "password": PASSWORD, "csrfmiddlewaretoken": TOKEN} | more)


@pytest.mark.parametrize("name", ["sessionid", "guest", "sign_up", "messages", "csrftoken"])
def test_a_cookie_with_a_nul_counts_as_none(client, name):
    assert client.get(LOGIN, HTTP_COOKIE=rf'{name}="abcdefgh\000"').status_code == 200


@pytest.mark.parametrize(
    ("query", "body", "kind", "words"),
    [
        ("a=1&" * 1100, "a=1", FORM, "too many fields"),
        ("", "a=1&" * 1100, FORM, "too many fields"),
        ("", "a=1", "multipart/form-data", "cannot be read"),
        ("", "--b\r\nA: b; c*=d; c*0=e\r\n\r\nf\r\n--b--", MULTIPART, "cannot be read"),
    ],
    ids=["long query", "long form", "no boundary", "garbled part"],
)
def test_a_garbled_form_is_refused(client, query, body, kind, words):
    refused = client.generic("POST", f"{LOGIN}?{query}", body, kind)
    assert refused.status_code == 400
    assert words in refused.text


def post(site, body, headers=None):
    return requests.post(
        site.url + LOGIN,
        body,
        headers={"Content-Type": FORM} | (headers or {}),
        cookies={"csrftoken": TOKEN},
        allow_redirects=False,
    )


def test_another_charset_is_refused(site):
    charsets = ["utf-16", "utf-7", "latin-1", "hex", "idna", "undefined"]
    for kind, charset in product([FORM, MULTIPART], charsets):
        refused = post(site, "login=%E9", {"Content-Type": f"{kind}; charset={charset}"})
        assert (refused.status_code, refused.text) == (415, "Please send that in UTF-8.")


def test_a_charset_that_makes_no_difference_is_accepted(site):
    form = sign_in_form()
    for charset in "UTF-8", "utf8", "us-ascii", "ISO-8859-1":
        assert post(site, form, {"Content-Type": f"{FORM}; charset={charset}"}).status_code == 302


def test_a_garbled_content_type_is_refused(site):
    for parameters in "charset=none", "charset*=none''a", "charset*=utf-8''%00", "a*=b; a*0=c":
        refused = post(site, "a=1", {"Content-Type": f"{FORM}; {parameters}"})
        assert (refused.status_code, refused.text) == (400, "The Content-Type cannot be read.")


def test_a_chunked_body_is_read_up_to_the_limit(site):
    form = sign_in_form(padding="").encode().ljust(2**20, b"x")
    assert post(site, iter([form[:9], form[9:]])).status_code == 302
    assert post(site, iter([form, b"x"])).status_code == 413


def test_a_chunked_body_is_refused_by_a_server_that_cannot_read_it(client):
    """Such as `runserver`."""
    refused = client.generic("POST", LOGIN, headers={"Transfer-Encoding": "chunked"})
    assert refused.status_code == 411


def test_a_body_that_was_cut_short_is_not_acted_on(client):
    form = sign_in_form()
    with_less = {"CONTENT_LENGTH": len(form) + 1, "wsgi.input": BytesIO(form.encode())}
    refused = client.generic("POST", LOGIN, form, FORM, **with_less)
    assert (refused.status_code, refused.text) == (400, "Only part of the request arrived.")
