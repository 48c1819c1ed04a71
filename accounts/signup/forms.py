"""django-allauth's two sign-up forms, each with a display name."""

from typing import Any

from allauth.account.forms import SignupForm as AllauthPasswordForm
from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.forms import SignupForm as AllauthSocialForm
from django import forms
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.addresses.field import AddressField
from accounts.addresses.ownership import is_taken, make_way_for, must_be_confirmed, set_address
from accounts.models import User
from accounts.players import player_of
from accounts.renaming import DisplayNameField, available_name, rename
from accounts.signup.browser import wait_for_confirmation
from accounts.signup.waiting import ALREADY_REGISTERED


class SignupForm(forms.Form):
    display_name = DisplayNameField()
    email = AddressField(help_text=_("For signing in. Never shown to other players."))

    field_order = ["display_name", "email", "password1"]

    def clean_display_name(self) -> str:
        return available_name(self.cleaned_data["display_name"])

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if not self.must_wait() and is_taken(address):
            raise ValidationError(ALREADY_REGISTERED)
        return address

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        address, name = self.cleaned_data["email"], self.cleaned_data["display_name"]
        details = self.details(request)
        if self.must_wait():
            return None, wait_for_confirmation(request, address, display_name=name, **details)
        try:
            with transaction.atomic():
                user = self.make_user(request, address, details)
                rename(player_of(user), name)
        except (IntegrityError, ValidationError):  # Two sign-ups at once can both be valid.
            messages.error(request, _("That name or email address was taken a moment ago."))
            return None, redirect(request.get_full_path())
        return user, None

    def must_wait(self) -> bool:
        return must_be_confirmed()

    def details(self, request: HttpRequest) -> dict[str, Any]:
        """Fields for a `SignUp`. Slow work belongs here, outside the transaction."""
        raise NotImplementedError

    def make_user(self, request: HttpRequest, address: str, details: dict[str, Any]) -> User:
        raise NotImplementedError


class PasswordSignupForm(SignupForm, AllauthPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")

    def details(self, request: HttpRequest) -> dict[str, Any]:
        return {
            "password": make_password(self.cleaned_data["password1"]),
            "next_url": get_next_redirect_url(request) or "",
        }

    def make_user(self, request: HttpRequest, address: str, details: dict[str, Any]) -> User:
        user = User.objects.create(email=address, password=details["password"])
        set_address(user, address, verified=False)
        return user


class SocialSignupForm(SignupForm, AllauthSocialForm):  # type: ignore[misc]
    def must_wait(self) -> bool:
        return super().must_wait() and not self._is_vouched_for()

    def details(self, request: HttpRequest) -> dict[str, Any]:
        names = ("provider", "uid", "extra_data")
        return {
            "linked_account": {name: getattr(self.sociallogin.account, name) for name in names},
            "next_url": self.sociallogin.get_redirect_url(request) or "",
        }

    def make_user(self, request: HttpRequest, address: str, details: dict[str, Any]) -> User:
        if is_vouched_for := self._is_vouched_for():
            make_way_for(address)
        # The account gets the address that was typed, and not all that the provider knows.
        self.sociallogin.email_addresses = []
        user: User = self.save(request)
        set_address(user, address, verified=is_vouched_for)
        return user

    def _is_vouched_for(self) -> bool:
        verified = {
            each.email.lower() for each in self.sociallogin.email_addresses if each.verified
        }
        return self.cleaned_data["email"] in verified
