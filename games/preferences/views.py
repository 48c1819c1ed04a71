from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.language import picked_language
from accounts.players import current_player, ensure_player, preferences_of
from core.web.refusals import in_words
from games.card_words import ENGLISH_COURTS, own_court_letters
from games.daily.time_zones import day_of
from games.play import change_preferences
from games.preferences.appearances import APPEARANCES
from games.preferences.changes import BadSetting, read_changes
from games.preferences.switches import SWITCHES
from games.progress.unlocks import BACKS, TABLES, looks_with_progress


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def settings_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _save(request)
    preferences = preferences_of(request)
    looks = looks_with_progress(current_player(request))
    context = {
        "languages": settings.LANGUAGES,
        "picked_language": picked_language(current_player(request)),
        "has_own_courts": own_court_letters() != ENGLISH_COURTS,
        "appearances": APPEARANCES,
        "backs": [each for each in looks if each.look in BACKS],
        "tables": [each for each in looks if each.look in TABLES],
        "groups": {
            group: [(switch, getattr(preferences, switch.name)) for switch in switches]
            for group, switches in SWITCHES.items()
        },
    }
    return render(request, "preferences/settings.html", context)


def _save(request: HttpRequest) -> HttpResponse:
    posted = {name: request.POST.getlist(name)[-1] for name in request.POST}
    try:
        changes = read_changes(posted, current_player(request))
    except BadSetting as error:
        return in_words(str(error), 400)
    change_preferences(ensure_player(request), **changes)
    day_of(request)  # Schedules a change in the start of the day.
    return HttpResponse(status=204)
