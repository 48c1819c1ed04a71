"""Limits that span routes. The rest are beside what they limit, or in settings for allauth."""

from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext_lazy as _

from accounts.players import player_key
from core.jobs.fairness import Asker, current_asker
from core.limits import HOUR, MINUTE, Allowance, OverLimit
from core.web import Handler, HtmxRequest
from core.web.addresses import network_of
from core.web.refusals import too_many

# By visitor: every request that can change something.
ACTIONS = Allowance("actions", 1_200, MINUTE)
# By address: posts of the forms that can send mail to whichever mailbox is typed.
MAIL_FORMS = Allowance("account-forms", 600, HOUR)
MAIL_ROUTES = {
    *("account_signup", "socialaccount_signup", "account_email_verification_sent"),
    *("account_email", "account_reset_password"),
}
# By the name of each allowance that ends in a 429.
REASONS = {
    "actions": _("Too many actions."),
    # Translators: Forms such as for signing up were sent too often.
    "account-forms": _("Too many account forms."),
    # Translators: Too many were opened in a short time.
    "deals": _("Too many deals."),
    "downloads": _("Too many downloads."),
    "imported-moves": _("Too many imported moves."),
    "moves-sent-at-once": _("Too many moves sent at once."),
    "new-leagues": _("Too many new leagues."),
    "new-matches": _("Too many new matches."),
    "new-players": _("Too many new players."),
    "nicknames": _("Too many nicknames."),
    # Translators: Reports of offensive names.
    "reports": _("Too many reports."),
    "solutions": _("Too many solutions."),
}


class LimitsMiddleware:
    """Must come after the middleware that knows who is signed in."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        token = current_asker.set(partial(asker_of, request))
        try:
            return self.get_response(request)
        finally:
            current_asker.reset(token)

    def process_view(self, request: HtmxRequest, *_view: object) -> HttpResponse | None:
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return None
        asker = asker_of(request)
        if not ACTIONS.spend(asker.visitor or asker.address):
            return _refuse(request, ACTIONS)
        route = request.resolver_match.view_name if request.resolver_match else ""
        if route in MAIL_ROUTES and not MAIL_FORMS.spend(asker.address):
            return _refuse(request, MAIL_FORMS)
        return None

    def process_exception(self, request: HtmxRequest, error: Exception) -> HttpResponse | None:
        return _refuse(request, error.allowance) if isinstance(error, OverLimit) else None


def asker_of(request: HttpRequest) -> Asker:
    return Asker(player_key(request) if request.COOKIES else "", network_of(request))


def _refuse(request: HtmxRequest, allowance: Allowance) -> HttpResponse:
    reason = REASONS.get(allowance.name, _("Too many requests."))
    return too_many(request, str(reason), allowance.seconds_until_renewed())
