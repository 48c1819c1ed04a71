from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.players import preferences_of
from games.engine.catalogue import Difficulty
from games.lessons.course import LESSONS
from games.models import Game


@require_safe
def lesson(request: HttpRequest, number: int = 1) -> HttpResponse:
    """The page holds the whole lesson, so playing it asks nothing more of the server."""
    if not 1 <= number <= len(LESSONS):
        raise Http404("There is no such lesson.")
    shown = LESSONS[number - 1].worded()
    is_last = number == len(LESSONS)
    easy_deal = f"{reverse('new_deal')}?difficulty={Difficulty.EASY}"
    context = {
        "titles": [gettext(each.title) for each in LESSONS],
        "lesson": shown,
        "number": number,
        "is_last": is_last,
        "previous": reverse("lesson", args=[number - 1]) if number > 1 else "",
        "onward": easy_deal if is_last else reverse("lesson", args=[number + 1]),
        # The lamp's words depend on a game. These two are nobody's, and are never saved.
        "scene": {"game": Game(player=Player())},
        "won_game": Game(status=Game.Status.WON),
        "seat": {"settings": asdict(preferences_of(request))},
        "script": {
            "steps": [asdict(step) for step in shown.steps],
            "ending": shown.ending,
            "auto_play": shown.auto_play,
        },
    }
    return render(request, "lessons/lesson.html", context)
