"""The browser that signed up: its cookie, its email, and its signing in once that is confirmed."""

from datetime import timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.stages import EmailVerificationStage
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.adapters import SIGNED_IN_AT
from accounts.addresses.ownership import is_confirmed, is_taken, must_be_confirmed
from accounts.language import speak_to_whoever_asks
from accounts.mailing import Topic, check_mail_allowed, latest_status
from accounts.models import SignUp, User
from accounts.players import COOKIE_AGE, ensure_player, player_of
from accounts.signup import waiting
from core.web import Handler
from core.web.races import with_a_second_go

COOKIE = "sign_up"
# In the session: where the page that was waiting goes on to.
ONWARD = "after_sign_up"
# How long a used sign-up still signs in: for parallel requests, and for a lost reply.
GRACE = timedelta(minutes=1)


def sign_up_of(request: HttpRequest) -> SignUp | None:
    pk = request.get_signed_cookie(COOKIE, None)
    return waiting.live_sign_ups().filter(pk=pk).first() if pk else None


def wait_for_confirmation(
    request: HttpRequest, address: str, *, is_signing_in: bool = False, **details: Any
) -> HttpResponse:
    sign_up = waiting.begin(ensure_player(request), address, **details)
    if is_signing_in:
        messages.info(request, _("To sign in, first confirm your email address."))
    send_email(request, sign_up, was_asked_for=not is_signing_in)
    response = redirect("account_email_verification_sent")
    response.set_signed_cookie(
        COOKIE,
        str(sign_up.pk),
        max_age=COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def send_email(request: HttpRequest, sign_up: SignUp, *, was_asked_for: bool = True) -> None:
    """Only the email tells whether the address has an account already."""
    try:
        check_mail_allowed(sign_up.email, Topic.SIGN_UP)
    except ValidationError as error:
        if was_asked_for or not latest_status(sign_up.email, Topic.SIGN_UP):
            messages.warning(request, error.message)
        return
    absolute = request.build_absolute_uri
    if is_taken(sign_up.email, asker=sign_up.user):
        template = "account/email/account_already_exists"
        context = {
            "login_url": absolute(reverse("account_login")),
            "password_reset_url": absolute(reverse("account_reset_password")),
        }
    else:
        template = "account/email/sign_up"
        context = {
            "activate_url": absolute(reverse("account_confirm_email", args=[sign_up.key])),
            "code": f"{sign_up.code[:4]} {sign_up.code[4:]}",
        }
    get_adapter().send_mail(template, sign_up.email, context, Topic.SIGN_UP)


def sign_in(request: HttpRequest, user: User, sign_up: SignUp) -> HttpResponse:
    onward = sign_up.next_url or None
    if sign_up.display_name and not player_of(user).display_name:
        text = _("Somebody took your display name before you confirmed. Please choose another.")
        messages.warning(request, text)
        onward = reverse("account_home")
    return perform_login(request, user, redirect_url=onward)  # type: ignore[no-any-return]


def use_up(sign_up: SignUp) -> None:
    soon = timezone.now() + GRACE
    SignUp.objects.filter(pk=sign_up.pk, expires_at__gt=soon).update(expires_at=soon)


def sign_in_once_confirmed(get_response: Handler) -> Handler:
    """Middleware: once confirmed, sign in at any request, as the guest's games have moved."""

    @with_a_second_go
    def respond(request: HttpRequest) -> HttpResponseBase:
        if COOKIE not in request.COOKIES:
            return get_response(request)
        response = _catch_up(request) or get_response(request)
        if request.user.is_authenticated:
            response.delete_cookie(COOKIE, samesite="Lax")
        return response

    return respond


def _catch_up(request: HttpRequest) -> HttpResponse | None:
    sign_up = sign_up_of(request)
    if not (sign_up and sign_up.is_confirmed and sign_up.user):
        return None
    use_up(sign_up)
    if request.user.is_authenticated:
        return None
    onward = sign_in(request, sign_up.user, sign_up)
    speak_to_whoever_asks(request)
    request.session[ONWARD] = onward["Location"]
    # The password may have been typed days ago, so this is no recent sign-in.
    request.session.pop(SIGNED_IN_AT, None)
    # A form filled in as a guest, such as "Delete my data", must not act on the account.
    is_a_form = request.method == "POST" and "text/html" in request.headers.get("Accept", "")
    return onward if is_a_form else None


class Stage(EmailVerificationStage):  # type: ignore[misc]
    """An account that was made without confirmation waits for it as a new sign-up does."""

    def handle(self) -> tuple[HttpResponse | None, bool]:
        user = self.login.user
        if not must_be_confirmed():
            return super().handle()  # type: ignore[no-any-return]
        if is_confirmed(user):
            return None, True
        details = {"password": user.password, "next_url": self.login.redirect_url or ""}
        address = self.login.email or user.email
        page = wait_for_confirmation(
            self.request, address, is_signing_in=True, user=user, **details
        )
        return page, False
