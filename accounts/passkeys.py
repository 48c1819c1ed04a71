"""django-allauth's passkey forms, which by themselves crash on a damaged credential."""

import struct
from typing import Any

from allauth.mfa.adapter import get_adapter
from allauth.mfa.webauthn import forms

from core.web.forms import PlainJSON

# What fido2 raises as it unpacks the JSON and CBOR inside a credential.
_DAMAGE = (AttributeError, LookupError, RecursionError, TypeError, ValueError, struct.error)


class _RefusesDamage:
    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.refusal = get_adapter().validation_error("incorrect_code")
        field = self.fields["credential"]
        field.decoder = PlainJSON
        field.error_messages |= dict.fromkeys(["invalid", "required"], self.refusal.message)

    def full_clean(self: Any) -> None:
        try:
            super().full_clean()  # type: ignore[misc]
        except _DAMAGE:
            self.add_error("credential", self.refusal)


class AddForm(_RefusesDamage, forms.AddWebAuthnForm):  # type: ignore[misc]
    pass


class LoginForm(_RefusesDamage, forms.LoginWebAuthnForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(_RefusesDamage, forms.ReauthenticateWebAuthnForm):  # type: ignore[misc]
    pass
