from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# A million deals, each with a search and a leaderboard behind it; and pages that are personal.
CLOSED_TO_CRAWLERS = [
    "/accounts/",
    "/admin/",
    "/deal/",
    "/games/",
    "/leaderboards/?",
    "/leaderboards/daily/",
    "/leaderboards/deal/",
    "/join/",
    "/leagues/",
    "/matches/",
    "/puzzles/",
    "/review/",
    "/solver/?",
]
# These fetch one shared link, to show a preview of it.
LINK_PREVIEWERS = ["Twitterbot", "facebookexternalhit", "LinkedInBot"]


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def robots_txt(request: HttpRequest) -> HttpResponse:
    lines = [
        "User-agent: *",
        *(f"Disallow: {path}" for path in CLOSED_TO_CRAWLERS),
        "",
        *(f"User-agent: {name}" for name in LINK_PREVIEWERS),
        "Allow: /",
    ]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
