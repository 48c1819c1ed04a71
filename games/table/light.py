"""The light, which an open table polls, and its switch."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.players import current_player, ensure_player, preferences_of
from core.web.giving_way import gives_way
from games.daily.secrecy import daily_to_play_instead
from games.deals import ask_for_facts
from games.play import advise, advise_on_opening, change_preferences, game_for
from games.table.forms import BoardForm, LightSwitchForm, cleaned
from games.table.replies import refuses_malformed, to_the_daily
from games.table.scene import Scene
from games.table.unsaved_games import unsaved_game


@require_safe
@never_cache
@gives_way
@refuses_malformed
def light(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """The light, the hint and the figures, if the board is still the one asked about."""
    values = cleaned(BoardForm, request.GET)
    player = current_player(request)
    if number := values["deal"]:
        if daily_to_play_instead(request, number):
            return to_the_daily(number)
        advice = advise_on_opening(number, preferences_of(request))
        scene = Scene(unsaved_game(player, number, game_id), advice)
    else:
        game = game_for(player, game_id)
        if game.version != values["version"]:
            return HttpResponse(status=HTTPStatus.CONFLICT)
        scene = Scene(game, advise(game))
    if scene.facts.pending and scene.game.deal_number:
        ask_for_facts(scene.game.deal_number)
    return render(request, "table/advice.html", {"scene": scene})


@require_POST
@refuses_malformed
def switch_light(request: HttpRequest) -> HttpResponse:
    is_on = cleaned(LightSwitchForm, request.POST)["on"]
    change_preferences(ensure_player(request), light=is_on)
    return HttpResponseClientRefresh()
