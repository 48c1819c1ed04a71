"""A credential is JSON that holds more JSON and CBOR, and any layer of it can be damaged."""

import pytest
from allauth.mfa.models import Authenticator

from tests.support.members import member, sign_in
from tests.support.passkeys import AUTHENTICATOR_DATA, credential

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:.*verify_top_origin")]

PAGES = "/accounts/2fa/webauthn/"
DAMAGED = {
    "empty": "",
    "words": "not json",
    "list": "[]",
    "number": "5",
    "parts missing": '{"id": 1}',
    "deep": "[" * 3000,
    "deep but whole": "[" * 900 + "]" * 900,
    "digits": "9" * 5000,
    "deep inside": credential(clientDataJSON=b"[" * 3000),
    "digits inside": credential(clientDataJSON=b"9" * 5000),
    "list inside": credential(clientDataJSON=b"[]"),
    "deep CBOR": credential(attestationObject=b"\x81" * 3000),
    "short CBOR": credential(attestationObject=b"\x19", authenticatorData=AUTHENTICATOR_DATA[:40]),
    "no CBOR": credential(attestationObject=b"", authenticatorData=b""),
    "huge user": credential(userHandle=b"z" * 5000),
    "NUL user": credential(userHandle=b"\0"),
}


@pytest.mark.parametrize("damaged", DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_passkey_signs_nobody_in(client, damaged):
    response = client.post(f"{PAGES}login/", {"credential": damaged}, follow=True)
    assert (response.status_code, response.context["player"]) == (200, None)
    assert "That passkey was not recognised." in response.text

    sign_in(client, member().user.email)
    add_passkey(client)
    assert client.post(f"{PAGES}add/", {"credential": damaged}).context["form"].errors
    assert client.post(f"{PAGES}reauthenticate/", {"credential": damaged}).status_code == 302
    assert Authenticator.objects.count() == 1


def add_passkey(client, beside=""):
    client.get(f"{PAGES}add/")
    challenge = client.session["mfa.webauthn.state"]["challenge"]
    return client.post(f"{PAGES}add/", {"credential": credential(challenge, beside)})


@pytest.mark.parametrize("value", [r'"\u0000"', r'{"\ud800": 1}', "NaN", "1e999"])
def test_a_passkey_that_could_not_be_stored_is_refused(client, value):
    sign_in(client, member().user.email)
    assert add_passkey(client, f'"extra": {value},').context["form"].errors
    assert not Authenticator.objects.exists()
