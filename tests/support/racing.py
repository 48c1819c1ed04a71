"""Doing things at the same moment, each on its own database connection."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Barrier

from django.db import connection, connections


def at_once(*calls):
    """The calls' results, in order. The first error is raised."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait(timeout=60)
        try:
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def interrupt(call, interruption, *, when):
    """The result of `call`, before one of whose queries `interruption` gets as far as it can.

    That is the first query for which `when` is true of the SQL so far, including its own.
    For Postgres: on SQLite, transactions take turns.
    """
    queries, started = [], []

    def run():
        try:
            return interruption()
        finally:
            connections.close_all()

    def watch(execute, sql, *args):
        queries.append(sql)
        if not started and when(queries):
            started.append(pool.submit(run))
            while wait(started, timeout=0.02).not_done and not _is_anyone_waiting():
                pass
        return execute(sql, *args)

    with ThreadPoolExecutor(1) as pool, connection.execute_wrapper(watch):
        result = call()
    [outcome] = started
    outcome.result()
    return result


def _is_anyone_waiting():
    return connection.connection.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()
