"""A passkey, made without a browser."""

import json
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric import ec
from fido2 import cbor
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import AttestedCredentialData, AuthenticatorData

KEY = ES256.from_cryptography_key(ec.generate_private_key(ec.SECP256R1()).public_key())
AUTHENTICATOR_DATA = AuthenticatorData.create(
    sha256(b"testserver").digest(), 0x45, 0, AttestedCredentialData.create(bytes(16), b"id", KEY)
)


def credential(challenge="", beside="", **parts):
    """One that can be added, unless parts are replaced or JSON is put `beside` them."""
    said = {"type": "webauthn.create", "challenge": challenge, "origin": "https://testserver"}
    parts = {
        "clientDataJSON": json.dumps(said).encode(),
        "attestationObject": cbor.encode(
            {"fmt": "none", "attStmt": {}, "authData": AUTHENTICATOR_DATA}
        ),
        "authenticatorData": AUTHENTICATOR_DATA,
        "signature": b"none",
        "userHandle": b"1",
    } | parts
    response = json.dumps({name: websafe_encode(part) for name, part in parts.items()})
    return f'{{{beside} "id": "aWQ", "rawId": "aWQ", "type": "public-key", "response": {response}}}'
