"""Answers for tables that were opened under version 1, and have not been reloaded since.

They post one command at a time, and morph in templates/table/earlier/. Their cards are
lettered J Q K in any language, so hints and refusals must be too.
"""

from http import HTTPStatus
from typing import Any
from uuid import UUID
from zlib import crc32

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.language import english_courts
from accounts.players import current_player, ensure_player
from games import play
from games.daily.secrecy import daily_to_play_instead
from games.engine.deals import deal
from games.models import Game
from games.table.forms import ClockForm, CommandForm, SeatForm, cleaned
from games.table.replies import refuses_malformed, to_the_daily, way_onward
from games.table.scene import Scene
from games.table.snapshots import milliseconds_on_clock, snapshot_of
from games.table.syncing import ready_player
from games.table.unsaved_games import forget_deal, stored_or_unsaved
from games.totals import progress_of


@require_POST
@refuses_malformed
@english_courts(True)
def command(request: HttpRequest, game_id: UUID, action: play.Action) -> HttpResponse:
    values = cleaned(CommandForm, request.POST)
    number = values["deal"]
    if number and daily_to_play_instead(request, number):
        return to_the_daily(number)
    try:
        game = _carry_out(request, game_id, action, values)
    except play.Stale as stale:
        # A game stored for this very command has been rolled back with it.
        player = current_player(request)
        game = stored_or_unsaved(player, game_id, number) if number else stale.game
        return _correction(request, game, HTTPStatus.CONFLICT, notice=str(stale))
    except play.Refused as refusal:
        game = stored_or_unsaved(current_player(request), game_id, number)
        return _correction(request, game, HTTPStatus.UNPROCESSABLE_ENTITY, notice=str(refusal))
    except play.WouldAbandon as question:
        game = stored_or_unsaved(current_player(request), game_id, number)
        streak = progress_of(game.player).win_streak
        return _correction(request, game, HTTPStatus.OK, at_stake=question.game, win_streak=streak)
    except play.IsDaily:
        return to_the_daily(number)
    response = _table_reply(request, game)
    if number:
        forget_deal(request, response, number)
    return response


def _carry_out(
    request: HttpRequest, game_id: UUID, action: play.Action, values: dict[str, Any]
) -> Game:
    order = play.Command(action, values["request_id"], values["version"], values["move"])
    if number := values["deal"]:
        play.check_first_command(deal(number), order)
        with transaction.atomic():
            player = ensure_player(request)
            play.start_game(player, number, game_id=game_id, abandon=values["abandon"])
            return play.apply_command(player, game_id, order)
    player = ready_player(request, game_id, stop_auto_play=values["stop_auto_play"])
    return play.apply_command(player, game_id, order)


@require_POST
@refuses_malformed
def clock(request: HttpRequest, game_id: UUID) -> HttpResponse:
    signal = cleaned(ClockForm, request.POST)["signal"]
    # These pages send "pause" for a hidden tab too.
    report = play.Report(play.Signal.AWAY if signal == play.Signal.PAUSE else signal)
    game, _ = play.hear(current_player(request), game_id, report)
    return JsonResponse(
        {
            "milliseconds": milliseconds_on_clock(game),
            "running": game.clock.is_running,
            "version": game.version,
            "status": game.status,
        }
    )


@require_safe
@never_cache
@refuses_malformed
@english_courts(True)
def catch_up(request: HttpRequest, game_id: UUID) -> HttpResponse:
    number = cleaned(SeatForm, request.GET)["deal"]
    player = current_player(request)
    if number and daily_to_play_instead(request, number):
        return to_the_daily(number)
    return _correction(request, stored_or_unsaved(player, game_id, number), HTTPStatus.OK)


def _table_reply(
    request: HttpRequest,
    game: Game,
    status: HTTPStatus = HTTPStatus.OK,
    *,
    with_line: bool = False,
    **context: Any,
) -> HttpResponse:
    scene = Scene(game, play.advise(game))
    context |= {
        "scene": scene,
        "snapshot": snapshot_of(game, with_line=with_line, whole=True),
        "settings_mark": crc32(repr(scene.preferences).encode()),
    }
    return render(request, "table/earlier/update.html", context, status=status)


def _correction(
    request: HttpRequest, game: Game, status: HTTPStatus, **context: Any
) -> HttpResponse:
    """For a page that may be out of date: the game with its line, or a redirect to a newer one."""
    if onward := way_onward(request, game):
        return HttpResponseClientRedirect(onward, status=status)
    return _table_reply(request, game, status, with_line=True, **context)
