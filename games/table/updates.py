"""The light, which an open table polls."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player, preferences_of
from games.deals import ask_for_facts
from games.play import advise_on_opening, game_for
from games.table.daily import divert_open_daily
from games.table.forms import BoardForm, cleaned
from games.table.replies import refuses_malformed, to_the_daily
from games.table.scene import Scene, looked_at


@require_safe
@never_cache
@refuses_malformed
def light(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """The light, the hint and the figures, if the board is still the one asked about."""
    values = cleaned(BoardForm, request.GET)
    player, preferences = current_player(request), preferences_of(request)
    if number := values["deal"]:
        if divert_open_daily(request, number):
            return to_the_daily(number)
        advice = advise_on_opening(number, preferences)
        scene = Scene(looked_at(number, game_id), preferences, advice)
    else:
        game = game_for(player, game_id)
        if game.version != values["version"]:
            return HttpResponse(status=HTTPStatus.CONFLICT)
        scene = Scene.of(game, preferences)
    if scene.facts.pending and scene.game.deal_number:
        ask_for_facts(scene.game.deal_number)
    return render(request, "table/advice.html", {"scene": scene})
