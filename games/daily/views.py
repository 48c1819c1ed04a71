"""The daily's page, and the ways from it to the table."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from accounts.players import current_player, ensure_player
from games.daily.attempts import ranked_game, start_daily, up_to_date_player
from games.daily.calendar import month_asked_for, won_dates
from games.daily.dates import DAY, FIRST_DAILY, latest_open_date
from games.daily.deals import deal_of
from games.daily.preview import preview_image
from games.daily.secrecy import daily_to_play_instead
from games.daily.sharing import share_of
from games.daily.streaks import streak_on
from games.daily.time_zones import Day, day_of
from games.deals import difficulty_of, par_of
from games.models import DailyEntry, Game
from games.seen import how_seen
from games.totals import progress_of, take_account_note


@require_safe
@never_cache
def daily(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """The page holds neither the cards nor the number: it is seen before Start."""
    player, today = up_to_date_player(request), day_of(request)
    day = day or today.date
    _require_daily(day, today)
    game = ranked_game(player, day)
    if game and game.is_playing:
        return redirect("game", game.pk)
    context = {
        "date": day,
        "day": today,
        "starts_at": today.rule.end_of(day - DAY),
        "difficulty": difficulty_of(deal_of(day)),
        "game": game,
        "is_won": player is not None and day in won_dates(player, day, day + DAY),
        "win": _win_of(game, day) if game and game.is_won else None,
        "is_seen": player and not game and how_seen(Game(player=player, deal_number=deal_of(day))),
        "unfinished": _unfinished_entry(player, day - DAY) if day == today.date else None,
        "progress": progress_of(player),
        "month": month_asked_for(request, player, day, today.date),
        "column_lengths": [range(7)] * 4 + [range(6)] * 4,
    }
    return render(request, "daily/daily.html", context)


@require_POST
def start(request: HttpRequest, day: date) -> HttpResponse:
    today = day_of(request)
    if day != today.date:  # The page was left open over midnight.
        return redirect("daily")
    return redirect("game", start_daily(ensure_player(request), today).pk)


@require_safe
@never_cache
def practise(request: HttpRequest, day: date) -> HttpResponse:
    _require_daily(day, day_of(request))
    number = deal_of(day)
    if daily_to_play_instead(request, number):
        return redirect("daily_on", day)
    return redirect("deal", number)


@require_safe
@cache_control(public=True, max_age=7 * 24 * 60 * 60)
def preview(request: HttpRequest, day: date) -> HttpResponse:
    if not FIRST_DAILY <= day <= latest_open_date():
        raise Http404("There is no daily for that date.")
    return HttpResponse(preview_image(day), content_type="image/png")


@require_POST
def account_note(request: HttpRequest) -> HttpResponse:
    """The note is given only once, so the page asks for it only when it would be in view."""
    if take_account_note(current_player(request)):
        return render(request, "daily/account_note.html")
    return HttpResponse(status=204)


def _require_daily(day: date, today: Day) -> None:
    if not min(FIRST_DAILY, today.date) <= day <= latest_open_date():
        raise Http404("There is no daily for that date.")


def _unfinished_entry(player: Player | None, day: date) -> DailyEntry | None:
    game = ranked_game(player, day)
    return game.player.dailies.filter(date=day).first() if game and game.is_playing else None


def _win_of(game: Game, day: date) -> dict[str, object]:
    streak = streak_on(progress_of(game.player), day)
    share = share_of(game, game.result, streak)
    return {"tally": game.tally(par_of(game.deal_number)), "share": share}
