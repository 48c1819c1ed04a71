"""The review of a finished game. Anyone with its link may see it."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.players import current_player
from core.web.giving_way import gives_way
from games.daily.attempts import up_to_date_player
from games.daily.deals import open_dailies
from games.daily.secrecy import Withheld, game_to_study, is_owner
from games.daily.waits import Reader, Wait
from games.deals import facts_of
from games.engine.board_text import cells_and_home
from games.learning.agreement import agreed_tree
from games.learning.chart import chart_of, percent
from games.learning.jobs import ask_for_review
from games.learning.story import line_from, story_of
from games.learning.tree import GameTree
from games.learning.views.closed import closed
from games.learning.views.text import notation_of
from games.learning.views.warning import needs_warning, note_review
from games.models import Game, Review
from games.packs import steps_of


def _of_finished_game(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give the view the game in place of its id, if this visitor may review it."""

    @wraps(view)
    def guarded(request: HttpRequest, game_id: UUID, **parts: int) -> HttpResponse:
        try:
            game = game_to_study(game_id, up_to_date_player(request))
        except Withheld as withheld:
            return closed(request, gettext("No review yet"), withheld)
        if game.is_playing:
            return render(request, "learning/review_in_play.html", {"game": game}, status=403)
        response = view(request, game, **parts)
        response["X-Robots-Tag"] = "noindex"
        return response

    return never_cache(guarded)


@require_safe
@_of_finished_game
def review(request: HttpRequest, game: Game) -> HttpResponse:
    context: dict[str, Any] = {
        "game": game,
        "is_own": is_owner(current_player(request), game),
        # Translators: The game is a title, such as "Deal 617".
        "preview_title": gettext("A FreeCell game, reviewed: %(game)s") % {"game": game.deal_name},
        "preview_description": gettext("Step through the game, and see where it turned."),
    }
    if needs_warning(request, game):
        return render(request, "learning/review_warning.html", context)
    ready = Review.objects.filter(game=game, is_ready=True).first()
    if ready is None:
        return render(request, "learning/review_waiting.html", context | _progress_of(game))
    note_review(request, game)
    tree = agreed_tree(ready)
    story = story_of(tree)
    context |= {
        "story": story,
        "chart": chart_of(story.bars),
        "losing_marks": [percent(each.frame + 1, len(story.bars)) for each in story.losing],
        "opening_light": story.bars[0].light,
        "has_unknowns": any(bar.light == "amber" for bar in story.bars),
        "shortest": len(tree.outlooks[tree.root.id].line),
        "shortest_has_auto_play": tree.outlooks[tree.root.id].auto_play,
        "tree": tree,
        "opening_words": cells_and_home(game.opening),
        "facts": facts_of(game.deal_number),
        "notation": notation_of(game),
        "daily_wait": _until_public(request, game),
    }
    return render(request, "learning/review.html", context)


@require_POST
@_of_finished_game
def show(request: HttpRequest, game: Game) -> HttpResponse:
    """Go past the warning."""
    note_review(request, game)
    return redirect("review", game.id)


@require_safe
@gives_way
@_of_finished_game
def progress(request: HttpRequest, game: Game) -> HttpResponse:
    if Review.objects.filter(game=game, is_ready=True).exists():
        return HttpResponseClientRefresh()
    return render(request, "learning/review_progress.html", {"game": game, **_progress_of(game)})


@require_safe
@_of_finished_game
def shortest(request: HttpRequest, game: Game) -> HttpResponse:
    tree = agreed_tree(_ready_review(game))
    note_review(request, game)
    return _line_from(tree, tree.root.id)


@require_safe
@_of_finished_game
def line(request: HttpRequest, game: Game, step_id: int) -> HttpResponse:
    tree = agreed_tree(_ready_review(game))
    note_review(request, game)
    return _line_from(tree, step_id)


def _line_from(tree: GameTree, step_id: int) -> HttpResponse:
    if step_id in tree.steps and (frames := line_from(tree, tree.steps[step_id])):
        return JsonResponse({"frames": frames})
    raise Http404("No way to win is known from there.")


def _until_public(request: HttpRequest, game: Game) -> str:
    """For the player of an open daily, who alone can see its review so far."""
    day = open_dailies().get(game.deal_number or 0)
    return Wait(day, shows_the_day=True).words_for(Reader.of(request)) if day else ""


def _ready_review(game: Game) -> Review:
    if ready := Review.objects.filter(game=game, is_ready=True).first():
        return ready
    raise Http404("That review is not ready.")


def _progress_of(game: Game) -> dict[str, int]:
    answering = ask_for_review(game)
    done = Review.objects.values_list("steps_done", flat=True).get(game=game)
    return {"answering": answering, "done": done, "total": len(steps_of(game).values("id"))}
