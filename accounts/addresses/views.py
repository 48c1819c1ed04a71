"""django-allauth's pages for an address, fitted to `changing`."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import perform_login
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.addresses import changing
from accounts.addresses.field import AddressField
from accounts.addresses.ownership import holder_of, is_confirmed, is_taken, must_be_confirmed
from accounts.language import speak_to
from accounts.mailing import Topic, check_mail_allowed, confirmation_topic
from accounts.models import User
from accounts.players import player_of
from accounts.proofs import PasswordProofForm
from core.mail import Delivery, delivery


class ChangeAddressForm(allauth_forms.AddEmailForm):  # type: ignore[misc]
    email = AddressField(label=_("New email address"))

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if holder_of(address) == self.user:
            raise ValidationError(_("That is already your address."))
        # Where sign-up keeps it secret who is registered, only the address's owner is told.
        if not must_be_confirmed() and is_taken(address):
            raise ValidationError(changing.TAKEN)
        if delivery() is not Delivery.NONE:
            check_mail_allowed(address, Topic.NEW_ADDRESS)
        return address

    def save(self, request: HttpRequest) -> EmailAddress:
        address = self.cleaned_data["email"]
        if delivery() is not Delivery.NONE:
            return changing.begin_change(request, self.user, address)
        changing.change_at_once(self.user, address)
        messages.success(request, _("Your email address is changed."))
        return EmailAddress.objects.get_for_user(self.user, address)


class AddressView(allauth_views.EmailView):  # type: ignore[misc]
    form_class = ChangeAddressForm

    def form_valid(self, form: ChangeAddressForm) -> HttpResponse:
        try:
            return super().form_valid(form)  # type: ignore[no-any-return]
        except ValidationError as error:
            form.add_error("email", error)
            return self.form_invalid(form)  # type: ignore[no-any-return]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        user = self.request.user
        ours = {"is_confirmed": is_confirmed(user), "new_address": changing.new_address_of(user)}
        return {**super().get_context_data(**kwargs), **ours}

    def _action_send(self, request: HttpRequest) -> None:
        address = self._get_email_address(request)
        if address and not address.verified:
            try:
                check_mail_allowed(address.email, confirmation_topic(address))
            except ValidationError as error:
                messages.warning(request, error.message)
            else:
                address.send_confirmation(request)

    def _action_remove(self, request: HttpRequest) -> None:
        address = self._get_email_address(request)
        if address and address == changing.new_address_of(self.request.user):
            changing.cancel_change(address.user)
            messages.success(request, _("The change is cancelled. Your address stays as it was."))
        elif address and address.email == address.user.email:
            messages.warning(request, _("That is your account’s address now, so it stays."))
        else:
            super()._action_remove(request)

    def _action_primary(self, request: HttpRequest) -> None:
        address = self._get_email_address(request)
        if address and address.verified and not is_taken(address.email, asker=address.user):
            super()._action_primary(request)


def confirm_address(request: HttpRequest, key: str) -> HttpResponse:
    """The mailed link. A change also needs its owner, since a typo sends the link to a stranger."""
    confirmation = EmailConfirmationHMAC.from_key(key)
    if confirmation is None:
        return render(request, "account/email_confirm.html")
    address: EmailAddress = confirmation.email_address
    user: User = address.user
    speak_to(player_of(user))
    form = None
    if address.email != user.email and request.user != user:
        form = PasswordProofForm(request, str(user.pk), user.check_password)
    if request.method != "POST" or (form and not form.is_valid()):
        context = {"address": address, "form": form}
        return render(request, "account/email_confirm.html", context)
    try:
        if not changing.confirm(address):
            return redirect(request.path)
    except ValidationError as error:
        messages.error(request, error.message)
        return redirect("account_home")
    messages.success(request, _("Your email address is confirmed."))
    if request.user.is_authenticated:
        return redirect("/")
    if form:
        return perform_login(request, user)  # type: ignore[no-any-return]
    return redirect("account_login")
