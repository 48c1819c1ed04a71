"""Where django-allauth's behaviour is fitted to the game."""

import html
import time
from typing import Any

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.adapter import DefaultMFAAdapter
from django.contrib.sites.shortcuts import get_current_site
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.addresses.ownership import holder_of
from accounts.language import language_of, picked_language
from accounts.mailing import Topic, confirmation_topic, queue_account_mail
from accounts.models import User
from accounts.players import current_player, player_of
from core.mail import Delivery, delivery

SIGNED_IN_AT = "signed_in_at"
LONGEST_NEXT_URL = 2_000

_TOPICS = {
    "account/email/password_reset_key": Topic.RESET,
    "account/email/unknown_account": Topic.RESET,
    "account/email/login_code": Topic.CODE,
}
# Mail to an account about what a stranger may have done.
_UNASKED = {"account/email/account_already_exists"}
# Messages to leave out: they say "sent" of mail that is only queued.
_UNSAID = {"account/messages/email_confirmation_sent.txt", "account/messages/login_code_sent.txt"}


def _flash_text(template: str, context: dict[str, Any] | None) -> str:
    return html.unescape(render_to_string(template, context).strip())


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("That email address or password is not correct."),
        "too_many_login_attempts": _("There have been too many tries. Please wait five minutes."),
    }

    def send_mail(
        self, template_prefix: str, email: str, context: dict[str, Any], topic: Topic | None = None
    ) -> None:
        context = {"email": email, "current_site": get_current_site(self.request)} | context
        owner = player_of(context["user"]) if "user" in context else current_player(self.request)
        language = self._language_for(context.get("user") or holder_of(email), template_prefix)
        with translation.override(language):
            mail = self.render_mail(template_prefix, email, context, {"Content-Language": language})
        topic = topic or _TOPICS.get(template_prefix, Topic.NOTICE)
        queue_account_mail(mail, topic, owner.pk if owner else None)

    def _language_for(self, recipient: User | None, template_prefix: str) -> str:
        """A visitor who is not signed in is taken for the recipient of the mail they ask for."""
        if recipient is None:
            return translation.get_language()
        player, asker = player_of(recipient), self.request.user
        if template_prefix in _UNASKED or (asker.is_authenticated and asker != recipient):
            return language_of(player)
        return picked_language(player) or translation.get_language()

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        address: EmailAddress = emailconfirmation.email_address
        url = self.get_email_confirmation_url(request, emailconfirmation)
        context = {"user": address.user, "activate_url": url}
        topic = confirmation_topic(address)
        self.send_mail("account/email/email_confirmation", address.email, context, topic)

    def send_notification_mail(
        self,
        template_prefix: str,
        user: User,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        absolute = self.request.build_absolute_uri
        links = {
            "password_reset_url": absolute(reverse("account_reset_password")),
            "contact_url": absolute(reverse("privacy") + "#contact"),
        }
        super().send_notification_mail(template_prefix, user, links | (context or {}), email)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        message_context: dict[str, Any] | None = None,
        extra_tags: str = "",
        message: StrOrPromise | None = None,
    ) -> None:
        """Lazily, since signing in or out can change the language: see `accounts.language`."""
        if message_template in _UNSAID:
            return
        if message_template and not message:
            message = lazy(_flash_text, str)(message_template, message_context)
        super().add_message(request, level, extra_tags=extra_tags, message=message)

    def clean_password(self, password: str, user: User | None = None) -> str:
        """Django's sentence for a password like the address has the field's English name in it."""
        try:
            return str(super().clean_password(password, user))
        except ValidationError as errors:
            ours = ValidationError(_("The password is too similar to the email address."))
            raise ValidationError(
                [
                    ours if each.code == "password_too_similar" else each
                    for each in errors.error_list
                ]
            ) from None

    def is_safe_url(self, url: str) -> bool:
        try:
            return url.isprintable() and len(url) <= LONGEST_NEXT_URL and super().is_safe_url(url)
        except ValueError:  # As for "http://[".
            return False

    def get_login_stages(self) -> list[str]:
        ours = {"allauth.account.stages.EmailVerificationStage": "accounts.signup.browser.Stage"}
        return [ours.get(stage, stage) for stage in super().get_login_stages()]

    def login(self, request: HttpRequest, user: User) -> None:
        super().login(request, user)
        request.session[SIGNED_IN_AT] = time.time()

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        return [
            method
            for method in super().get_reauthentication_methods(user)
            if method["id"] != "reauthenticate_by_code" or delivery() is not Delivery.NONE
        ]

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Not just after signing in, nor for someone who has no way to reauthenticate."""
        since_sign_in = time.time() - self.request.session.get(SIGNED_IN_AT, 0)
        return (
            since_sign_in >= app_settings.REAUTHENTICATION_TIMEOUT
            and bool(self.get_reauthentication_methods(self.request.user))
            and super().is_reauthentication_required(app=app, **kwargs)
        )

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_home")


class PasskeyAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That passkey was not recognised."),
        "unverified_email": _("Please confirm your email address before you add a passkey."),
    }

    def is_mfa_enabled(self, user: User, types: object = None) -> bool:
        """A passkey is another way in, not a second step: the password still works alone."""
        return False

    def generate_authenticator_name(self, user: User, type: str) -> str:
        # Translators: The name suggested for a new passkey.
        return gettext("My passkey")

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": "FreeCell"}
