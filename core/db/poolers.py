"""What may be done only when no connection pooler stands between us and Postgres.

A pooler can give each transaction another of its connections. Whatever outlives a transaction is
then missing from the next, and left to some other client.
"""

from typing import Any


def adapt_connection(connection: Any, **_: Any) -> None:
    """Receives `connection_created`."""
    if connection.vendor != "postgresql":
        return
    if _is_pooled(connection):
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True
    elif "prepare_threshold" not in connection.settings_dict["OPTIONS"]:
        # Prepared statements spare both sides from parsing the same few queries at every move.
        connection.connection.prepare_threshold = 5


def commit_without_waiting(connection: Any, **_: Any) -> None:
    """Receives `connection_created`, in a process whose last writes a crash may lose."""
    if connection.vendor == "postgresql" and not _is_pooled(connection):
        connection.connection.execute("SET synchronous_commit = off")


def _is_pooled(connection: Any) -> bool:
    """A pooler greets its client with a made-up process id."""
    [pid] = connection.connection.execute("SELECT pg_backend_pid()").fetchone()
    return bool(pid != connection.connection.info.backend_pid)
