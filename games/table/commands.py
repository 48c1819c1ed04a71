"""What a table asks for that is not an action in its game."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts.players import current_player, ensure_player
from games import play
from games.table.forms import LightSwitchForm, cleaned
from games.table.replies import refuses_malformed


@require_POST
def play_again(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Restart, for a game that is over: a fresh attempt at the same cards."""
    game = play.game_for(current_player(request), game_id)
    if game.deal_number:
        return HttpResponseClientRedirect(reverse("deal", args=[game.deal_number]))
    fresh = game if game.is_playing else play.start_game(game.player, game.opening)
    return HttpResponseClientRedirect(reverse("game", args=[fresh.id]))


@require_POST
@refuses_malformed
def switch_light(request: HttpRequest) -> HttpResponse:
    is_on = cleaned(LightSwitchForm, request.POST)["on"]
    play.change_preferences(ensure_player(request), light=is_on)
    return HttpResponseClientRefresh()
