"""/healthz and /metrics.

Monitors call a container by its address, over plain HTTP, so these are answered before the checks
of the host name and of HTTPS.
"""

from tempfile import TemporaryFile

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST

from core.jobs import Queue
from core.jobs.backend import current_backend
from core.monitoring.metrics import render_metrics
from core.web import Handler

ROOM_FOR_A_MOVE = 256 * 1024  # bytes, at most, that it adds to SQLite's log


def answer_probes(get_response: Handler) -> Handler:
    def answer(request: HttpRequest) -> HttpResponseBase:
        if request.path_info == "/healthz":
            return healthz(request)
        if request.path_info == "/metrics" and _has_metrics_token(request):
            return metrics(request)
        return get_response(request)

    return answer


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 while moves can be saved: play goes on without workers, so they are only reported."""
    database = _database_takes_writes()
    workers = {queue: current_backend().workers(queue) for queue in Queue}
    return JsonResponse({"database": database, "workers": workers}, status=200 if database else 503)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_metrics(), content_type=CONTENT_TYPE_LATEST)


def _has_metrics_token(request: HttpRequest) -> bool:
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    return bool(token) and constant_time_compare(offered, f"Bearer {token}")


def _database_takes_writes() -> bool:
    try:
        with connection.cursor() as cursor:
            # It changes nothing, and a database that is read-only refuses it all the same.
            cursor.execute("UPDATE django_migrations SET name = name WHERE id IS NULL")
        if connection.vendor == "sqlite":
            with TemporaryFile(dir=settings.DATA_DIR) as file:
                file.write(bytes(ROOM_FOR_A_MOVE))
    except (Error, OSError):
        return False
    return True
