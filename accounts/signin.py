"""django-allauth's forms for signing in, for a forgotten password and for a mailed code."""

import unicodedata
from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.addresses.field import AddressField
from accounts.addresses.ownership import holder_of, must_be_confirmed
from accounts.language import speak_to
from accounts.mailing import Topic, check_mail_allowed
from accounts.models import SignUp, User
from accounts.players import player_of
from accounts.signup import waiting
from accounts.signup.browser import wait_for_confirmation

NOT_YET_THEIRS = _(
    "That address is not confirmed yet. Follow the link that was sent to it, "
    "or sign in with your earlier address."
)


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    user: User | None
    sign_up: SignUp | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = AddressField()

    def clean(self) -> dict[str, Any]:
        data: dict[str, Any] = self.cleaned_data
        try:
            super().clean()
        except ValidationError as error:
            if error.code == "email_password_mismatch" and must_be_confirmed():
                self.sign_up = waiting.with_password(data["login"], data["password"])
            if self.sign_up is None:
                raise
        if self.user and self.user.has_address and holder_of(data["login"]) != self.user:
            raise ValidationError(NOT_YET_THEIRS)
        return data

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> HttpResponse:
        if self.sign_up is None:
            return super().login(request, redirect_url)  # type: ignore[no-any-return]
        details = waiting.details_of(self.sign_up) | {"next_url": redirect_url or ""}
        return wait_for_confirmation(request, self.sign_up.email, is_signing_in=True, **details)


class ResetForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    email = AddressField()

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        check_mail_allowed(address, Topic.RESET)
        holder = holder_of(address)
        self.users = [holder] if holder and holder.is_active else []
        return address

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        request.session["reset_asked_for"] = super().save(request, **kwargs)
        return str(self.cleaned_data["email"])


class NewPasswordView(allauth_views.PasswordResetFromKeyView):  # type: ignore[misc]
    def get_form(self, form_class: type | None = None) -> Any:
        if self.reset_user:
            speak_to(player_of(self.reset_user))
        return super().get_form(form_class)


class CodeForm(allauth_forms.ConfirmReauthenticationCodeForm):  # type: ignore[misc]
    def clean_code(self) -> str:
        """A Japanese keyboard types full-width letters, and a long vowel mark for the hyphen."""
        typed = unicodedata.normalize("NFKC", self.cleaned_data["code"])
        self.cleaned_data["code"] = typed.replace("ー", "-").replace("−", "-")
        return str(super().clean_code())
