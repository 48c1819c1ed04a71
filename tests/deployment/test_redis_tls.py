"""Over rediss://, no client talks to a server that cannot prove its name."""

import pytest

from tests.support.programs import require
from tests.support.server import manage
from tests.support.services import TlsRedis

TRY_EVERY_CLIENT = """
from django.core.cache import cache
from core import breaker
from core.jobs import Queue
from core.jobs.backend import Order, current_backend
from core.jobs.celery_backend import app

def as_a_worker():
    try:
        return bool(app.connection_for_read().ensure_connection(max_retries=0))
    except breaker.OperationalError:
        return False

breaker.REST_SECONDS = 0
cache.set("key", 1)
print(
    not cache.stand_in.has_key("key"),
    current_backend().depth(Queue.SLOW) is not None,
    current_backend().send(Order(Queue.SLOW, "job")),
    as_a_worker(),
)
"""


@pytest.fixture(scope="module")
def server():
    require("Redis")
    with TlsRedis("localhost") as server:
        yield server


@pytest.mark.parametrize(
    ("host", "options", "connects"),
    [
        ("localhost", "?ssl_ca_certs={ca}", True),
        ("localhost", "", False),
        ("127.0.0.1", "?ssl_ca_certs={ca}", False),
        ("127.0.0.1", "?ssl_cert_reqs=CERT_NONE", True),
    ],
    ids=["a private authority", "an unknown authority", "another name", "checks turned off"],
)
def test_every_client_checks_the_certificate(server, tmp_path, host, options, connects):
    url = f"rediss://{host}:{server.tls_port}/0" + options.format(ca=server.folder / "ca.pem")
    tried = manage(
        "shell",
        "--no-imports",
        "-c",
        TRY_EVERY_CLIENT,
        data_dir=tmp_path,
        REDIS_URL=url,
        DJANGO_SETTINGS_MODULE="tests.support.chores.settings",
    )
    assert tried.stdout.decode().split() == [str(connects)] * 4, tried.stderr.decode()
    assert connects or tried.stderr.count(b"CERTIFICATE_VERIFY_FAILED") >= 3
