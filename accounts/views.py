"""The account page."""

from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.addresses.changing import new_address_of
from accounts.addresses.ownership import is_confirmed
from accounts.listing import set_opted_out, why_unlisted
from accounts.mailing import status_for
from accounts.models import Player
from accounts.players import current_player, ensure_player
from accounts.renaming import RenameForm, rename


@require_safe
@never_cache
def account_home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None or player.is_guest:
        return render(request, "accounts/guest.html")
    return _account_page(request, player, RenameForm(initial={"display_name": player.display_name}))


@login_required(redirect_field_name=None)
def change_name(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # A refused name leaves the browser at this address.
        return redirect("account_home")
    player = ensure_player(request)
    form = RenameForm(request.POST)
    if form.is_valid():
        try:
            rename(player, form.cleaned_data["display_name"])
        except ValidationError as error:
            form.add_error("display_name", error)
        else:
            messages.success(request, _("Your name is saved."))
            return redirect("account_home")
    return _account_page(request, player, form)


@login_required(redirect_field_name=None)
def change_listing(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account_home")
    player = ensure_player(request)
    set_opted_out(player, "opt_out" in request.POST)
    if player.opted_out:
        messages.success(request, _("You have left the leaderboards. Your scores are kept."))
    else:
        messages.success(request, _("You have joined the leaderboards again."))
    return redirect("account_home")


@require_safe
@never_cache
def mail_status(request: HttpRequest) -> HttpResponse:
    status = status_for(request.GET.get("ticket", ""))
    if status and status.state == request.GET.get("shown"):
        return HttpResponse(status=204)  # or a screen reader would say it all again
    return render(request, "accounts/mail_state.html", {"mail": status})


def _account_page(request: HttpRequest, player: Player, form: RenameForm) -> HttpResponse:
    assert player.user
    context = {
        "form": form,
        "unlisted": why_unlisted(player),
        "is_confirmed": is_confirmed(player.user),
        "new_address": new_address_of(player.user),
        "passkeys": Authenticator.objects.filter(user=player.user).count(),
    }
    return render(request, "accounts/home.html", context)
