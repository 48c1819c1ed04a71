from datetime import time

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.addresses.ownership import is_confirmed
from accounts.players import ensure_player
from core.mail import Delivery, delivery
from games.daily.time_zones import day_of
from games.models import Reminder
from games.reminders.schedule import turn_off, turn_on

USUAL_HOUR = 18


class HourForm(forms.Form):
    hour = forms.TypedChoiceField(
        label="Remind me at",
        coerce=int,
        choices=[(hour, f"{time(hour):%H:%M}") for hour in range(24)],
    )


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def reminder(request: HttpRequest) -> HttpResponse:
    player, day = ensure_player(request), day_of(request)
    if "off" in request.POST:
        turn_off(player.pk)
        messages.success(request, "The reminder is off.")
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
        messages.success(request, "Your reminder is saved.")
        return redirect("reminder")
    context = {"form": form, "day": day, "can_send": can_send, "may_ask": may_ask}
    at = None if hour is None else f"{time(hour):%H:%M}"
    return render(request, "reminders/reminder.html", context | {"at": at})


@csrf_exempt  # A mailbox's Unsubscribe button posts with no cookies (RFC 8058).
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def stop_reminder(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST stops it, since mail scanners open every link."""
    found = Reminder.objects.filter(token=token).first()
    if found and request.method == "POST":
        turn_off(found.player_id)
        found.hour = None
    return render(request, "reminders/stop.html", {"reminder": found}, status=200 if found else 404)
