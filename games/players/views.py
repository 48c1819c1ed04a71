from collections.abc import Callable
from uuid import UUID

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Player
from accounts.players import current_player, retire_guest
from core.limits import HOUR, Allowance
from core.web.addresses import network_of
from games.players.choice import Choice, choice_about, leave_aside, take_up
from games.players.deletion import delete_player
from games.players.export import export_json
from games.players.receivers import GAMES_TO_CHOOSE
from games.totals import progress_of

DOWNLOADS = Allowance("downloads", 60, HOUR)  # by address
NOTHING_STORED = _("Nothing is stored about you yet. That begins with your first move.")
DELETED = _("Everything we stored about you has been deleted.")
DELETED_WITH_REMAINS = _(
    "Your record has been deleted. Your games no longer belong to anybody and cannot be opened, "
    "and they are being erased now."
)


@require_safe
@never_cache
def export_data(request: HttpRequest) -> HttpResponseBase:
    DOWNLOADS.charge(network_of(request))
    player = current_player(request)
    if player is None:
        messages.info(request, NOTHING_STORED)
        return redirect("stats")
    name = f"freecell-{timezone.now():%Y-%m-%d}.json"
    response = StreamingHttpResponse(export_json(player), content_type="application/json")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete_account(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        messages.info(request, NOTHING_STORED)
        return redirect("stats")
    # Someone who only signs in through a provider may have no way to answer the question.
    has_password = player.user is not None and player.user.has_usable_password()
    confirm: Callable[[HttpRequest, Player], HttpResponse]
    confirm = reauthentication_required(_confirm_deletion, enabled=has_password)
    return confirm(request, player)


def _confirm_deletion(request: HttpRequest, player: Player) -> HttpResponse:
    is_post = request.method == "POST"
    if is_post and request.POST.get("understood"):
        has_remains = delete_player(player)
        logout(request)
        retire_guest(request)
        messages.success(request, DELETED_WITH_REMAINS if has_remains else DELETED)
        return redirect("/")
    context = {"progress": progress_of(player), "is_unconfirmed": is_post}
    return render(request, "players/delete.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose_game(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    choice = _open_choice(request, player) if player else None
    if player is None or choice is None:
        onward = request.GET.get("next", "")
        return redirect(onward if _is_own_path(onward) else "/")
    chosen, waiting = request.POST.get("game"), str(choice.from_browser.pk)
    if chosen not in (waiting, str(choice.from_account.pk)):
        return render(request, "players/choose_game.html", {"choice": choice})
    if chosen == waiting:
        take_up(player, choice.from_browser.pk)
    else:
        leave_aside(player, choice)
    request.session[GAMES_TO_CHOOSE] = [
        game_id for game_id in request.session[GAMES_TO_CHOOSE] if game_id != waiting
    ]
    return redirect(request.get_full_path())


def _open_choice(request: HttpRequest, player: Player) -> Choice | None:
    game_ids = request.session.get(GAMES_TO_CHOOSE, [])
    choices = (choice_about(player, UUID(game_id)) for game_id in game_ids)
    return next(filter(None, choices), None)


def _is_own_path(url: str) -> bool:
    return url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
