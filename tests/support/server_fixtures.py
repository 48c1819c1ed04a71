"""Real services. On Postgres the `site` runs on Celery; on SQLite, with its local pool."""

from contextlib import ExitStack

import pytest
from django.conf import settings
from django.db import connection

from tests.support.programs import require
from tests.support.server import Server
from tests.support.services import Postgres, Redis
from tests.support.site_reset import bring_to_rest


@pytest.fixture(scope="session")
def postgres():
    require("Postgres")
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    """A Redis server for this test alone."""
    require("Redis")
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if settings.TEST_ON_POSTGRES:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres").port


@pytest.fixture(scope="session")
def site_variables(request, django_db_setup):
    """The environment under which another process shares the tests' database and keys."""
    variables = {"FREECELL_DATA_DIR": settings.DATA_DIR}
    if settings.TEST_ON_POSTGRES:
        postgres = request.getfixturevalue("postgres")
        variables["DATABASE_URL"] = postgres.url(connection.settings_dict["NAME"])
    return variables


@pytest.fixture(scope="session")
def shared_server(site_variables, tmp_path_factory):
    with ExitStack() as stack:
        variables = site_variables | {"DJANGO_SETTINGS_MODULE": "tests.support.site_settings"}
        if settings.TEST_ON_POSTGRES:
            require("Redis")
            variables["REDIS_URL"] = stack.enter_context(Redis()).url
        server = stack.enter_context(Server(tmp_path_factory.mktemp("site"), **variables))
        yield server.wait_for_workers()


@pytest.fixture
def site(shared_server, transactional_db):
    """A real server with real workers, on the test's database. It runs no scheduled jobs."""
    shared_server.forget_output()
    yield shared_server
    print(shared_server.recent_output())  # shown if the test failed
    bring_to_rest(shared_server)


@pytest.fixture
def scheduled_site(request, site_variables, transactional_db, tmp_path):
    """Like `site`, but started for this test, and running the schedule (beat, on Postgres)."""
    variables = dict(site_variables)
    if settings.TEST_ON_POSTGRES:
        variables["REDIS_URL"] = request.getfixturevalue("redis").url
    with Server(tmp_path, **variables) as server:
        yield server.wait_for_workers("light", "slow")
        print(server.output())
