"""Asking for a password or a mailed code, with a limit on guesses."""

import unicodedata
from collections.abc import Callable
from math import ceil

from allauth.account.fields import PasswordField
from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from core.limits import HOUR, MINUTE, Allowance

CODE_DIGITS = 8
GUESSES = Allowance("guesses", 20, HOUR)


class PasswordProofForm(forms.Form):
    password = PasswordField(label=_("Password"), autocomplete="current-password")

    def __init__(self, request: HttpRequest, whose: str, fits: Callable[[str], object]) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.whose, self.fits = whose, fits

    def clean_password(self) -> object:
        """What `fits` found."""
        _count_guess(f"password:{self.whose}")
        if not (found := self.fits(self.cleaned_data["password"])):
            raise ValidationError(_("That is not the right password."))
        return found


class CodeProofForm(forms.Form):
    code = forms.CharField(
        label=_("Code from the email"),
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )

    def __init__(self, request: HttpRequest, whose: str, code: str) -> None:
        super().__init__(request.POST if "code" in request.POST else None)
        self.whose, self.expected = whose, code

    def clean_code(self) -> None:
        typed = self.cleaned_data["code"]
        digits = "".join(str(unicodedata.decimal(each)) for each in typed if each.isdecimal())
        if len(digits) != CODE_DIGITS:
            text = ngettext(
                "The code has %(count)s digit.", "The code has %(count)s digits.", CODE_DIGITS
            )
            raise ValidationError(text % {"count": CODE_DIGITS})
        _count_guess(f"code:{self.whose}")
        if not constant_time_compare(digits, self.expected):
            raise ValidationError(_("That is not the code in the email."))


def _count_guess(at_what: str) -> None:
    if not GUESSES.spend(at_what):
        minutes = ceil(GUESSES.seconds_until_renewed() / MINUTE)
        text = ngettext(
            "There have been too many wrong tries. Please try again in %(count)s minute.",
            "There have been too many wrong tries. Please try again in %(count)s minutes.",
            minutes,
        )
        raise ValidationError(text % {"count": minutes})
