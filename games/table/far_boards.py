"""More of a long line, for a table whose Undo, Redo or Rewind has gone beyond its copy."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.play import game_for
from games.play.commands import MOST_EVENTS
from games.table.forms import cleaned
from games.table.replies import refuses_malformed
from games.table.stretches import line_around


class DepthForm(forms.Form):
    depth = forms.IntegerField(min_value=0, max_value=MOST_EVENTS)


@require_safe
@never_cache
@refuses_malformed
def boards(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = game_for(current_player(request), game_id)
    depth = cleaned(DepthForm, request.GET)["depth"]
    return JsonResponse(line_around(game, depth) | {"version": game.version})
