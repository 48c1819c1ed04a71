"""The page that stands in for one that an open daily or match withholds."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.daily.secrecy import Withheld
from games.daily.waits import Reader


def closed(request: HttpRequest, title: str, withheld: Withheld) -> HttpResponse:
    reader = Reader.of(request)
    context: dict[str, object] = {
        "title": title,
        "why": withheld.words_for(reader),
        "zone": reader.zone or "UTC",
    }
    context["is_for_a_daily"] = withheld.wait is not None
    return render(request, "learning/closed.html", context, status=403)
