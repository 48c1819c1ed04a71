"""Limits on requests, all far above real use. allauth limits sign-ins; see the settings."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from accounts.models import Player
from accounts.players import player_key
from core.jobs.allowances import HOUR, MINUTE, Allowance, Asker, current_asker
from games.operations.addresses import network_of
from games.operations.observing import Handler
from games.operations.refusals import too_many

# By visitor: every request that can change something.
ACTIONS = Allowance("actions", 1_200, MINUTE)
# By visitor, in whole kilobytes: about ten actions each, and nothing for a move made online.
UPLOADS = Allowance("moves-sent-at-once", 4_000, HOUR)
# By address. Each of these stores a row or is costly to answer.
NEW_GUESTS = Allowance("new-players", 600, HOUR)
BY_ROUTE = {
    "deal": Allowance("deals", 3_000, HOUR),
    "export_data": Allowance("downloads", 60, HOUR),
    "report_name": Allowance("reports", 120, HOUR),
}
# By address: posts of the forms that can send mail to whichever mailbox is typed.
MAIL_FORMS = Allowance("account-forms", 600, HOUR)
MAIL_ROUTES = {
    *("account_signup", "socialaccount_signup", "account_email_verification_sent"),
    *("account_email", "account_reset_password"),
}


class OverLimit(Exception):
    def __init__(self, allowance: Allowance) -> None:
        super().__init__(allowance.name)
        self.allowance = allowance


class LimitsMiddleware:
    """Must come after the middleware that knows who is signed in."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        token = current_asker.set(partial(_asker_of, request))
        try:
            return self.get_response(request)
        finally:
            current_asker.reset(token)

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        for allowance, who, amount in _allowances_for(request):
            if not allowance.spend(who, amount):
                return _refuse(request, allowance)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _refuse(request, error.allowance) if isinstance(error, OverLimit) else None


@receiver(pre_save, sender=Player)
def count_new_guest(instance: Player, **_: Any) -> None:
    """Many routes can store a guest, and all of them pass through here."""
    identify = current_asker.get()
    is_new_guest = instance.pk is None and instance.is_guest
    if identify and is_new_guest and not NEW_GUESTS.spend(identify().address):
        raise OverLimit(NEW_GUESTS)


def _allowances_for(request: HttpRequest) -> Iterator[tuple[Allowance, str, int]]:
    route = request.resolver_match.view_name if request.resolver_match else ""
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        asker = _asker_of(request)
        yield ACTIONS, asker.visitor or asker.address, 1
        if route in MAIL_ROUTES:
            yield MAIL_FORMS, asker.address, 1
        if route == "upload" and (
            kilobytes := int(request.META.get("CONTENT_LENGTH") or 0) // 1024
        ):
            yield UPLOADS, asker.visitor or asker.address, kilobytes
    if allowance := BY_ROUTE.get(route):
        yield allowance, network_of(request.META["REMOTE_ADDR"]), 1


def _asker_of(request: HttpRequest) -> Asker:
    visitor = player_key(request) if request.COOKIES else ""
    return Asker(visitor, network_of(request.META["REMOTE_ADDR"]))


def _refuse(request: HttpRequest, allowance: Allowance) -> HttpResponse:
    return too_many(request, allowance.name.replace("-", " "), allowance.seconds_until_renewed())
