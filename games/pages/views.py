from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from core.languages.formats import listed
from games.engine.deals import UNWINNABLE_DEALS


@require_safe
def faq(request: HttpRequest) -> HttpResponse:
    links = (
        format_html('<a href="{}">{}</a>', reverse("deal", args=[number]), number)
        for number in sorted(UNWINNABLE_DEALS)
    )
    return render(request, "help/faq.html", {"unwinnable": mark_safe(listed(links))})


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "help/privacy.html", {"contact": settings.FREECELL_CONTACT})
