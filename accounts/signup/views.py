"""The page that waits for the email, and the page that the email links to."""

from functools import partial

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from accounts.addresses.field import AddressField
from accounts.addresses.views import confirm_address
from accounts.mailing import Topic, latest_status
from accounts.models import SignUp
from accounts.proofs import CodeProofForm, PasswordProofForm
from accounts.signup import browser, waiting
from core.web import HtmxRequest


class CorrectionForm(forms.Form):
    # Translators: A field for the email address, if the first one was mistyped.
    email = AddressField(label=_("The right address"))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def wait_for_email(request: HtmxRequest) -> HttpResponse:
    sign_up = browser.sign_up_of(request)
    if request.user.is_authenticated:
        onward = request.session.pop(browser.ONWARD, "/")
        return HttpResponseClientRedirect(onward) if request.htmx else redirect(onward)
    if request.htmx:
        return HttpResponse(status=204) if sign_up else HttpResponseClientRedirect(request.path)
    if sign_up is None:
        return render(request, "account/verification_sent.html")

    code = CodeProofForm(request, sign_up.email, sign_up.code)
    correction = CorrectionForm(
        request.POST if "email" in request.POST else None, initial={"email": sign_up.email}
    )
    if code.is_valid():
        return _confirm(request, sign_up)
    if correction.is_valid():
        address = correction.cleaned_data["email"]
        return browser.wait_for_confirmation(request, address, **waiting.details_of(sign_up))
    if "resend" in request.POST:
        waiting.renew(sign_up)
        browser.send_email(request, sign_up)
        return redirect(request.path)
    if "cancel" in request.POST:
        waiting.cancel(sign_up)
        messages.success(request, _("The sign-up is cancelled. Your games stay on this browser."))
        return redirect("account_home")
    has_mail = latest_status(sign_up.email, Topic.SIGN_UP) is not None
    context = {"sign_up": sign_up, "code": code, "correction": correction, "has_mail": has_mail}
    return render(request, "account/verification_sent.html", context | _offer(sign_up))


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters("password")
@never_cache
def follow_link(request: HttpRequest, key: str) -> HttpResponse:
    linked = waiting.waiting_sign_ups().filter(key=key).first()
    if linked is None:
        return confirm_address(request, key)
    own = browser.sign_up_of(request)
    if own and own.email == linked.email and not own.is_confirmed:
        if request.method == "POST":
            return _confirm(request, own)
        context = {"sign_up": own} | _offer(own)
    else:
        form = PasswordProofForm(request, key, partial(waiting.with_password, linked.email))
        if form.is_valid():
            return _confirm(request, form.cleaned_data["password"])
        context = {"sign_up": linked, "form": form, "has_other_browsers": True}
    return render(request, "account/sign_up_confirm.html", context)


def _offer(own: SignUp) -> dict[str, object]:
    return {"has_other_browsers": waiting.same_persons(own).exclude(pk=own.pk).exists()}


def _confirm(request: HttpRequest, sign_up: SignUp) -> HttpResponse:
    own = browser.sign_up_of(request)
    to_sign_in = [
        each for each in waiting.same_persons(sign_up) if each == own or "others" in request.POST
    ]
    try:
        user = waiting.open_account(sign_up, to_sign_in)
    except ValidationError as error:
        messages.error(request, error.message)
        return redirect("account_login")
    if user is None:
        return redirect(request.path)
    if own:
        browser.use_up(own)
    messages.success(request, _("Your email address is confirmed."))
    if request.user.is_authenticated:
        messages.info(request, _("This browser stays signed in to the account that it was using."))
        return redirect("account_home")
    return browser.sign_in(request, user, sign_up)
