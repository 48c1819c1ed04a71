"""Settings under which a signal arrives at an awkward moment, which a variable names.

SIGNAL_AT is `loading`, `migrating`, `recording` (a migration that has just been applied), or
`web` (while the web process loads). The signal goes to the whole process group, as Ctrl+C does.
"""

import os
import signal
from multiprocessing import parent_process

from django.db.backends.signals import connection_created

from config.settings import *  # noqa: F403

_moment = os.environ["SIGNAL_AT"]


def _interrupt():
    assert os.getpgrp() != int(os.environ["SPARED_GROUP"])
    os.killpg(0, signal.Signals[os.environ["SIGNAL"]])


def _before_a_query(execute, sql, params, many, context):
    is_the_moment = {
        "migrating": sql.startswith('CREATE TABLE "games_'),
        "recording": sql.startswith('INSERT INTO "django_migrations"') and params[0] == "auth",
    }
    if is_the_moment.get(_moment):
        _interrupt()
    return execute(sql, params, many, context)


def _watch(connection, **_):
    connection.execute_wrappers.append(_before_a_query)


connection_created.connect(_watch)
if _moment == "loading":
    _interrupt()
elif _moment == "web" and parent_process():
    signal.raise_signal(signal.SIGINT)  # here first, or the launcher may stop us before it shows
    _interrupt()
