"""Reading an address as people type and paste it."""

from contextlib import suppress
from typing import Any

import regex
from allauth.account.fields import EmailField
from django.core.exceptions import ValidationError
from django.utils.encoding import punycode
from django.utils.translation import gettext_lazy as _

from accounts.models import User

LONGEST_ADDRESS = 254
# Contacts apps wrap what is copied from them in direction marks.
_INVISIBLE = regex.compile(r"\p{Cf}")
_FROM_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


class AddressField(EmailField):  # type: ignore[misc]
    default_error_messages = {"invalid": _("That is not an email address. Please check it.")}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_ADDRESS, **kwargs)

    def to_python(self, value: object) -> str:
        """The address with its domain in ASCII, as some browsers send it and others do not."""
        typed: str = super().to_python(value).lower()
        visible = _INVISIBLE.sub("", typed).translate(_FROM_FULL_WIDTH).strip()
        name, at, domain = visible.rpartition("@")
        if not at or "\0" in visible or len(visible) > LONGEST_ADDRESS:
            return visible  # The validators say what is wrong.
        try:
            address = f"{name}@{punycode(domain)}"
        except UnicodeError:
            raise ValidationError(self.error_messages["invalid"], "invalid") from None
        return _as_stored(address, typed)


def _as_stored(address: str, typed: str) -> str:
    """Version 1 stored an address as it came, and its owner must still be able to sign in."""
    name, _, domain = address.rpartition("@")
    spellings = [typed, address]
    with suppress(UnicodeError):
        spellings.append(f"{name}@{domain.encode().decode('idna')}")
    if len(set(spellings)) == 1:
        return address
    stored = set(User.objects.filter(email__in=spellings).values_list("email", flat=True))
    return next((spelling for spelling in spellings if spelling in stored), address)
