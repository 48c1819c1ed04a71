"""Turning points: puzzles from the player's own losing moves."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from accounts.players import current_player
from core.web import HtmxRequest
from games.card_words import worded
from games.daily.attempts import up_to_date_player
from games.daily.secrecy import Withheld
from games.daily.waits import Reader
from games.engine.moves import Move
from games.engine.rules import IllegalMove
from games.learning.answers import CHANGES_NOTHING, judge
from games.learning.jobs import ask_for_puzzles, games_awaiting_puzzles
from games.learning.puzzles import (
    answer_puzzle,
    due_puzzles,
    put_off,
    puzzle_for,
    puzzles_of,
    unsolved_puzzles,
    withheld_notices,
)
from games.learning.views.closed import closed
from games.models import Puzzle


def _of_own_puzzle(
    view: Callable[[HttpRequest, Puzzle], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Give the view the puzzle in place of its id, if this visitor may see it."""

    @wraps(view)
    def guarded(request: HttpRequest, puzzle_id: int) -> HttpResponse:
        try:
            asked = puzzle_for(up_to_date_player(request), puzzle_id)
        except Withheld as withheld:
            return closed(request, gettext("This puzzle has to wait"), withheld)
        return view(request, asked)

    return guarded


@require_safe
@never_cache
def queue(request: HtmxRequest) -> HttpResponse:
    """The next puzzle, or else why there is none. It polls while games are being looked through."""
    player = up_to_date_player(request)
    search = _search_for_more(player)
    due = due_puzzles(player).first()
    if request.htmx:
        if due or not search["games_left"]:
            return HttpResponseClientRefresh()
        return render(request, "learning/puzzles_progress.html", search)
    if due:
        return _ask(request, due)
    returns = list(unsolved_puzzles(player).values_list("due_at", flat=True))
    context = {
        "resting": len(returns),
        "next_due": _next_due(returns[0]) if returns and returns[0] else "",
        "solved": puzzles_of(player).exclude(solved_at=None).count(),
        "withheld": withheld_notices(Reader.of(request)),
    }
    return render(request, "learning/puzzles_empty.html", context | search)


@require_safe
@never_cache
def menu_count(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = _search_for_more(player) | {"due": due_puzzles(player).count()}
    return render(request, "learning/puzzle_count.html", context)


@require_safe
@never_cache
@_of_own_puzzle
def puzzle(request: HttpRequest, asked: Puzzle) -> HttpResponse:
    return _ask(request, asked)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@_of_own_puzzle
def answer(request: HttpRequest, asked: Puzzle) -> HttpResponse:
    """Take an answer, and explain the latest one."""
    player = current_player(request)
    if request.method == "POST":
        return _take_answer(request, asked)
    if not asked.last_answer:
        return redirect("puzzle", asked.id)
    judgement = judge(asked, Move.parse(asked.last_answer))
    context = {"puzzle": asked, "judgement": judgement, "due": due_puzzles(player).count()}
    return render(request, "learning/puzzle_answer.html", context)


@require_POST
@_of_own_puzzle
def skip(request: HttpRequest, asked: Puzzle) -> HttpResponse:
    put_off(asked)
    return redirect("puzzles")


def _ask(request: HttpRequest, asked: Puzzle) -> HttpResponse:
    others = due_puzzles(current_player(request)).exclude(id=asked.id).count()
    context = {
        "puzzle": asked,
        "others": others,
        "changes_nothing": worded(CHANGES_NOTHING),
        "withheld": withheld_notices(Reader.of(request)),
    }
    return render(request, "learning/puzzle.html", context)


def _take_answer(request: HttpRequest, asked: Puzzle) -> HttpResponse:
    try:
        answer_puzzle(asked, Move.parse(request.POST.get("move", "")))
    except IllegalMove as illegal:
        messages.error(request, worded(illegal))
    except ValueError:
        messages.error(request, gettext("That is not a move. Pick up a card and put it somewhere."))
    else:
        return redirect("puzzle_answer", asked.id)
    return redirect("puzzle", asked.id)


def _next_due(due_at: datetime) -> str:
    """Django's `timeuntil` words a span for standing alone, and German declines it after "in"."""
    # Rounded up, so that it never says "0 minutes".
    minutes = max(0, (due_at - timezone.now()) // timedelta(minutes=1)) + 1
    if count := minutes // (24 * 60):
        words = ngettext(
            "The next puzzle is due in %(count)s day.",
            "The next puzzle is due in %(count)s days.",
            count,
        )
    elif count := minutes // 60:
        words = ngettext(
            "The next puzzle is due in %(count)s hour.",
            "The next puzzle is due in %(count)s hours.",
            count,
        )
    else:
        count = minutes
        words = ngettext(
            "The next puzzle is due in %(count)s minute.",
            "The next puzzle is due in %(count)s minutes.",
            count,
        )
    return words % {"count": count}


def _search_for_more(player: Player | None) -> dict[str, int]:
    if player is None or not (games_left := games_awaiting_puzzles(player.pk).count()):
        return {"games_left": 0, "answering": True}
    return {"games_left": games_left, "answering": ask_for_puzzles(player.pk)}
