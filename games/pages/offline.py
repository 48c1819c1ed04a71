"""The offline pages and their files, which the service worker keeps."""

import hashlib
import json
from functools import cache
from http import HTTPStatus
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.language import wants_english_courts
from core.languages.browser import is_spoken
from core.web.refusals import in_words
from games.table.pages import offline_table

_HELP_PAGES = ("help", "guide", "faq", "privacy")
_LESSONS = range(1, 6)  # games.lessons may not be imported here, so a test compares them
_SCRIPT_FOLDERS = ("board", "daily", "device", "lessons", "progress", "site", "table")
_FILES = (
    *("css/*.css", "css/site/*.css", "css/table/*.css"),
    *(f"js/{folder}/*.js" for folder in _SCRIPT_FOLDERS),
    *("img/icon.svg", "img/backs/*", "img/tables/*"),
    *("vendor/*/*.js", "vendor/*/*.woff2", "vendor/kennard-cards/*.svg"),
)
_HTMX = "django_htmx/htmx-2.min.js"


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, to cover the site. It changes whenever what it keeps does.

    The query says how the page that asks is worded. Pages from earlier releases send none.
    """
    language = request.GET.get("language", get_language())
    courts = request.GET.get("courts", "english" if wants_english_courts() else "own")
    if not is_spoken(language):
        return in_words("language: The site does not speak that one.", HTTPStatus.BAD_REQUEST)
    if courts not in ("own", "english"):
        return in_words("courts: It must be own or english.", HTTPStatus.BAD_REQUEST)
    version, paths = _what_is_kept.__wrapped__() if settings.DEBUG else _what_is_kept()
    # The pages are fetched with no cookies, so these say what the player's settings would.
    headers = {"X-Offline-Copy": "yes", "Accept-Language": language}
    if courts == "english":
        headers["X-English-Courts"] = "yes"
    name = f"offline-{version}-{language}-{courts}"
    kept = json.dumps({"cache": name, "headers": headers, **paths})
    script = json.dumps(static("js/site/service-worker.js"))
    return HttpResponse(
        f"self.offline = {kept};\nimportScripts({script});\n", content_type="text/javascript"
    )


@require_safe
def no_connection(request: HttpRequest) -> HttpResponse:
    # Without the request: the browser keeps this page, whoever plays on it next.
    return HttpResponse(render_to_string("site/offline.html"))


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    return HttpResponse(offline_table())


@cache
def _what_is_kept() -> tuple[str, dict[str, object]]:
    """A hash of the contents, and the paths."""
    root = settings.BASE_DIR / "static"
    names = sorted(file.relative_to(root).as_posix() for each in _FILES for file in root.glob(each))
    names.append(_HTMX)
    templates = [Path(each) for each in engines["django"].dirs]
    sources = [Path(str(finders.find(name))) for name in names]
    sources += sorted(file for folder in templates for file in folder.rglob("*.html"))
    sources += sorted(file for each in settings.LOCALE_PATHS for file in Path(each).rglob("*.mo"))
    version = hashlib.sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()[:12]
    return version, {
        "table": reverse("offline_table"),
        "noConnection": reverse("offline"),
        "pages": [
            *(reverse(name) for name in (*_HELP_PAGES, "lessons")),
            *(reverse("lesson", args=[number]) for number in _LESSONS),
        ],
        "files": [static(name) for name in names],
    }
