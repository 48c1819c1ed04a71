"""Doing things at the same moment, each on its own database connection."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from threading import Barrier

from django.db import connection, connections


class NeverInterrupted(AssertionError):
    pass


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

    That is the first query for which `when` is true of the SQL so far, including its own. If
    it has to wait for a lock, it goes on ahead of the first query after that is released.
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
        while wait(started, timeout=0.005).not_done and not _is_anyone_waiting():
            pass
        return execute(sql, *args)

    with ThreadPoolExecutor(1) as pool, connection.execute_wrapper(watch):
        result = call()
    if not started:
        raise NeverInterrupted
    started[0].result()
    return result


def interrupt_everywhere(arrange):
    """Yield the result of an `interrupt` before each transaction that writes or locks, in turn.

    `arrange` gives its arguments afresh each time.
    """
    for place in count(1):
        try:
            yield interrupt(*arrange(), when=_is_first_write_of_transaction(place))
        except NeverInterrupted:
            assert place > 1
            return


def _is_first_write_of_transaction(place):
    places = count(1)

    def when(queries):
        writes = re.search(r"\b(INSERT|UPDATE|DELETE)\b", queries[-1])
        has_written = "SELECT txid_current_if_assigned() IS NOT NULL"
        if not writes or connection.connection.execute(has_written).fetchone()[0]:
            return False
        return next(places) == place

    return when


def _is_anyone_waiting():
    return connection.connection.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()
