from datetime import UTC, datetime

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.addresses.ownership import is_confirmed
from accounts.language import speak_to
from accounts.players import ensure_player
from core.languages.formats import date_as
from core.mail import Delivery, delivery
from games.daily.time_zones import day_of
from games.models import Reminder
from games.reminders.schedule import turn_off, turn_on

USUAL_HOUR = 18


def _on_the_clock(hour: int) -> str:
    return date_as(datetime(2000, 1, 1, hour, tzinfo=UTC), "time")


class HourForm(forms.Form):
    hour = forms.TypedChoiceField(
        # Translators: The label of a list of times, such as 18:00.
        label=_("Remind me at"),
        coerce=int,
        choices=lambda: [(hour, _on_the_clock(hour)) for hour in range(24)],
    )


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def reminder(request: HttpRequest) -> HttpResponse:
    player, day = ensure_player(request), day_of(request)
    if "off" in request.POST:
        turn_off(player.pk)
        messages.success(request, _("The reminder is off."))
        return redirect("reminder")
    hour = Reminder.objects.filter(player=player).values_list("hour", flat=True).first()
    form = HourForm(
        request.POST if request.method == "POST" else None,
        initial={"hour": USUAL_HOUR if hour is None else hour},
    )
    can_send = delivery() is not Delivery.NONE
    may_ask = can_send and player.user is not None and is_confirmed(player.user)
    if may_ask and form.is_valid():
        turn_on(player, form.cleaned_data["hour"], day, f"{request.scheme}://{request.get_host()}")
        messages.success(request, _("Your reminder is saved."))
        return redirect("reminder")
    context = {"form": form, "day": day, "can_send": can_send, "may_ask": may_ask}
    at = None if hour is None else _on_the_clock(hour)
    return render(request, "reminders/reminder.html", context | {"at": at})


@csrf_exempt  # A mailbox's Unsubscribe button posts with no cookies (RFC 8058).
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def stop_reminder(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST stops it, since mail scanners open every link."""
    found = Reminder.objects.select_related("player").filter(token=token).first()
    speak_to(found.player if found else None)
    if found and request.method == "POST":
        turn_off(found.player_id)
        found.hour = None
    return render(request, "reminders/stop.html", {"reminder": found}, status=200 if found else 404)
