"""The health check must notice a connection that the server has ended, and else ask nothing."""

import psycopg
import pytest
from django.db import close_old_connections, connection

from accounts.models import Player


@pytest.fixture
def elsewhere(transactional_db):
    if connection.vendor != "postgresql":
        pytest.skip("It is about Postgres.")
    assert not Player.objects.exists()
    names = ("host", "port", "user", "dbname")
    address = {name: getattr(connection.connection.info, name) for name in names}
    with psycopg.connect(**address, autocommit=True) as other:
        yield lambda sql: other.execute(sql, [connection.connection.info.backend_pid]).fetchone()[0]


def test_a_sound_connection_is_not_asked(elsewhere):
    assert connection.is_usable()
    assert "accounts_player" in elsewhere("SELECT query FROM pg_stat_activity WHERE pid = %s")


def test_the_next_request_replaces_a_connection_that_was_ended(elsewhere):
    assert elsewhere("SELECT pg_terminate_backend(%s, 30000)")
    close_old_connections()
    assert not Player.objects.exists()
