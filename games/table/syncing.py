"""Keeping a device's copies of its games and the server's in step. static/js/device/ asks."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from http import HTTPStatus
from typing import Any, Concatenate, ParamSpec
from uuid import UUID

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.limits import asker_of
from accounts.models import Player
from accounts.players import FORMER_KEY, current_player, ensure_player, player_key, preferences_of
from core.limits import HOUR, Allowance
from games import play
from games.daily.attempts import up_to_date_player
from games.daily.deals import coming_deals
from games.daily.secrecy import daily_to_play_instead
from games.deals import stock_of_deals
from games.models import Game
from games.table.forms import ReportForm, SeatForm, UploadForm, cleaned, report_in, upload_in
from games.table.kept_words import about_the_refusal, about_the_time, what_became_of
from games.table.replies import refuses_malformed, way_onward
from games.table.scene import Scene
from games.table.snapshots import snapshot_of
from games.table.stretches import needs_whole_lines
from games.table.unsaved_games import forget_deal, stored_or_unsaved
from games.totals import progress_of

# By visitor, in whole kilobytes: about ten actions each, and nothing for a move made online.
UPLOADS = Allowance("moves-sent-at-once", 4_000, HOUR)

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]


def for_the_named_player(view: View[P]) -> View[P]:
    """Answer 403 unless `X-Player`, the copy's owner, is the player that the cookies name."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if request.META.get("HTTP_X_PLAYER") == player_key(request):
            return view(request, *args, **kwargs)
        other = "member" if request.user.is_authenticated else "guest"
        return JsonResponse({"otherPlayer": other}, status=HTTPStatus.FORBIDDEN)

    return guarded


@require_POST
@for_the_named_player
@refuses_malformed
def upload(request: HttpRequest, game_id: UUID) -> HttpResponse:
    if kilobytes := len(request.body) // 1024:
        asker = asker_of(request)
        UPLOADS.charge(asker.visitor or asker.address, kilobytes)
    values = cleaned(UploadForm, request.POST)
    sent, number = upload_in(values), values["deal"]
    if number and not sent.report.after_silence and daily_to_play_instead(request, number):
        return _to_the_daily(number)
    try:
        receipt = _take(request, game_id, sent, stop_auto_play=values["stop_auto_play"])
    except play.IsDaily:
        return _to_the_daily(number)
    except (play.Stale, play.Refused, play.WouldAbandon) as obstacle:
        game = stored_or_unsaved(current_player(request), game_id, number)
        if isinstance(obstacle, play.WouldAbandon):
            other = obstacle.game
            at_stake = {"id": other.id, "name": other.name, "deal": other.deal_number}
            return _table(request, game, atStake=at_stake, **_about_the_streak(game.player))
        is_stale = isinstance(obstacle, play.Stale)
        status = HTTPStatus.CONFLICT if is_stale else HTTPStatus.UNPROCESSABLE_ENTITY
        return _table(request, game, status, **about_the_refusal(str(obstacle)))
    response = _acknowledge(request, game_id, sent, receipt)
    if number:
        forget_deal(request, response, number)
    return response


@require_POST
@for_the_named_player
@refuses_malformed
def report(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Take a clock signal that comes with no actions."""
    heard = report_in(cleaned(ReportForm, request.POST))
    game, doubt = play.hear(current_player(request), game_id, heard)
    told = snapshot_of(game, with_line=False, whole=needs_whole_lines(request))
    return JsonResponse({"game": told, **about_the_time(doubt)})


@require_safe
@never_cache
@for_the_named_player
@refuses_malformed
def snapshot(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """The table as it is now, for a tab that has been away."""
    number = cleaned(SeatForm, request.GET)["deal"]
    if number and daily_to_play_instead(request, number):
        return _to_the_daily(number)
    game = stored_or_unsaved(current_player(request), game_id, number)
    is_in_question = game.awaits_choice and play.open_choice(game.player)
    if not is_in_question and (onward := way_onward(request, game)):
        return JsonResponse({"onward": onward})
    return _table(request, game)


@require_safe
@never_cache
@for_the_named_player
def provisions(request: HttpRequest) -> HttpResponse:
    """What a device needs to play on without the server. Every page asks, once it has loaded."""
    get_token(request)  # Sets the CSRF cookie, which the offline pages read.
    player = up_to_date_player(request)
    playing, whole = play.games_in_progress(player), needs_whole_lines(request)
    content = {
        "isMember": request.user.is_authenticated,
        "formerPlayer": request.session.get(FORMER_KEY),
        "settings": asdict(preferences_of(request)),
        "games": [
            {
                "game": snapshot_of(game, whole=whole),
                "playedAt": round(played_at.timestamp() * 1000),
            }
            for game, played_at in playing.items()
        ],
        "stock": stock_of_deals(avoid=coming_deals()),
    }
    return JsonResponse(content | _about_the_streak(player))


def ready_player(request: HttpRequest, game_id: UUID, *, stop_auto_play: bool) -> Player:
    """The current player, with auto-play switched off first if a hint needs that."""
    player = current_player(request)
    if player is None:
        raise Http404("You have no such game.")
    if stop_auto_play:
        play.change_preferences(play.game_for(player, game_id).player, auto_play=False)
    return player


def _take(
    request: HttpRequest, game_id: UUID, sent: play.Upload, *, stop_auto_play: bool
) -> play.Receipt:
    if sent.beginning:
        with transaction.atomic():  # A guest is stored only together with a game.
            return play.take_upload(ensure_player(request), game_id, sent)
    player = ready_player(request, game_id, stop_auto_play=stop_auto_play)
    return play.take_upload(player, game_id, sent)


def _acknowledge(
    request: HttpRequest, game_id: UUID, sent: play.Upload, receipt: play.Receipt
) -> HttpResponse:
    game = receipt.game
    facts = {"taken": receipt.taken, **about_the_time(receipt.doubt)}
    if game.is_won or (sent.beginning and sent.beginning.abandon):
        facts |= _about_the_streak(game.player)
    if receipt.refusal:
        facts |= about_the_refusal(receipt.refusal)
        return _table(request, game, HTTPStatus.UNPROCESSABLE_ENTITY, **facts)
    is_news = sent.report.after_silence and (game.id != game_id or sent.beginning)
    if is_news and (word := what_became_of(game)):
        facts["word"] = word
    # The device has worked out the same line, unless the game has been played on since.
    last = sent.commands[-1]
    is_foreseen = game.version == last.version + (last.action != play.Action.HINT)
    return _table(request, game, with_line=not is_foreseen, **facts)


def _about_the_streak(player: Player | None) -> dict[str, Any]:
    return {"hasWinStreak": progress_of(player).win_streak > 0}


def _table(
    request: HttpRequest,
    game: Game,
    status: HTTPStatus = HTTPStatus.OK,
    *,
    with_line: bool = True,
    **facts: Any,
) -> JsonResponse:
    """A game, with the parts of its table for a page to morph in."""
    scene = Scene(game, play.advise(game))
    if game.awaits_choice and play.open_choice(game.player):
        facts["choice"] = reverse("choose_branch")
    content = {
        "game": snapshot_of(game, with_line=with_line, whole=needs_whole_lines(request)),
        "settings": asdict(scene.preferences),
        "language": get_language(),
        "parts": render_to_string(
            # Only a win's summary needs to know of the request.
            "table/parts.html",
            {"scene": scene},
            request if game.is_won else None,
        ),
    }
    return JsonResponse(content | facts, status=status)


def _to_the_daily(number: int) -> JsonResponse:
    """For an unsaved game whose deal has become an open daily."""
    return JsonResponse({"onward": reverse("deal", args=[number])}, status=HTTPStatus.CONFLICT)
