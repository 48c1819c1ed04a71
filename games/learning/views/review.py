"""The review of a finished game. Anyone with its link may see it."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.players import current_player
from games.daily.deals import open_dailies
from games.daily.secrecy import Withheld, game_to_study, is_owner
from games.deals import facts_of, shortest_line
from games.engine.moves import Line, parse_line
from games.learning.chart import chart_of, percent
from games.learning.frames import line_frames
from games.learning.jobs import ask_for_review
from games.learning.outlooks import Outlook
from games.learning.story import story_of
from games.learning.tree import GameTree
from games.learning.views.text import notation_of
from games.models import Game, Review


def _of_finished_game(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give the view the game in place of its id, if this visitor may review it."""

    @wraps(view)
    def guarded(request: HttpRequest, game_id: UUID, **parts: int) -> HttpResponse:
        try:
            game = game_to_study(game_id, current_player(request))
        except Withheld as withheld:
            return render(request, "learning/review_closed.html", {"why": withheld}, status=403)
        if game.is_playing:
            return render(request, "learning/review_closed.html", {"game": game}, status=403)
        response = view(request, game, **parts)
        response["X-Robots-Tag"] = "noindex"
        return response

    return require_safe(never_cache(guarded))


@_of_finished_game
def review(request: HttpRequest, game: Game) -> HttpResponse:
    context: dict[str, Any] = {
        "game": game,
        "is_own": is_owner(current_player(request), game),
        "preview_title": f"A FreeCell game, reviewed: {game}",
        "preview_description": "Step through the game, and see where it turned.",
    }
    ready = Review.objects.filter(game=game, is_ready=True).first()
    if ready is None:
        return render(request, "learning/review_waiting.html", context | _progress_of(game))
    story = story_of(GameTree(game, ready.outlooks))
    context |= {
        "story": story,
        "chart": chart_of(story.bars),
        "losing_marks": [percent(each.frame + 1, len(story.bars)) for each in story.losing],
        "opening_light": story.bars[0].light,
        "has_unknowns": any(bar.light == "amber" for bar in story.bars),
        "shortest": len(_shortest_line(ready)),
        "facts": facts_of(game.deal_number),
        "notation": notation_of(game),
        "is_open_daily": game.deal_number in open_dailies(),
    }
    return render(request, "learning/review.html", context)


@_of_finished_game
def progress(request: HttpRequest, game: Game) -> HttpResponse:
    if Review.objects.filter(game=game, is_ready=True).exists():
        return HttpResponseClientRefresh()
    return render(request, "learning/review_progress.html", {"game": game, **_progress_of(game)})


@_of_finished_game
def shortest(request: HttpRequest, game: Game) -> HttpResponse:
    line = _shortest_line(_ready_review(game))
    if not line:
        raise Http404("No winning line is known.")
    return JsonResponse({"frames": line_frames(game.opening, line, auto_play=True)})


@_of_finished_game
def line(request: HttpRequest, game: Game, step_id: int) -> HttpResponse:
    stored = _ready_review(game).outlooks.get(str(step_id))
    if not stored or not (outlook := Outlook.from_json(stored)).line:
        raise Http404("No winning line is known from there.")
    step = game.steps.get(id=step_id)
    frames = line_frames(
        step.position, outlook.line, auto_play=outlook.auto_play, first=step.depth + 1
    )
    return JsonResponse({"frames": frames})


def _ready_review(game: Game) -> Review:
    if ready := Review.objects.filter(game=game, is_ready=True).first():
        return ready
    raise Http404("That review is not ready.")


def _progress_of(game: Game) -> dict[str, int]:
    answering = ask_for_review(game)
    done = Review.objects.values_list("steps_done", flat=True).get(game=game)
    return {"answering": answering, "done": done, "total": game.steps.count()}


def _shortest_line(ready: Review) -> Line:
    """Another game of the deal may have turned up a shorter one since."""
    number = ready.game.deal_number
    lines = [parse_line(ready.shortest_line), shortest_line(number) if number else ()]
    return min(filter(None, lines), key=len, default=())
