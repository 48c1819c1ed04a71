"""The entry points of `manage.py` and of the installed `freecell` command."""

import os
import sys
from collections.abc import Iterator

INTERRUPTED = 130  # the status that shells give to Ctrl+C


def manage() -> None:
    """Runs a command. What the operator can put right gets a message, and not a traceback."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        _run_the_command()
    except (KeyboardInterrupt, Exception) as error:
        if "--traceback" in sys.argv:
            raise
        chain = list(_with_causes(error))
        # Cleaning up after Ctrl+C can fail in turn.
        if any(isinstance(each, KeyboardInterrupt) for each in chain):
            sys.exit(INTERRUPTED)
        if message := _explain(chain):
            sys.exit(message)
        raise


def freecell() -> None:
    """Like `manage.py`, but serves the game when no subcommand is given."""
    first = sys.argv[1] if sys.argv[1:] else "--"
    if first.startswith("--") and first not in ("--help", "--version"):
        sys.argv.insert(1, "serve")
    manage()


def _run_the_command() -> None:
    # Django is imported here, because that takes long enough to be interrupted.
    from django.conf import settings
    from django.core.management import execute_from_command_line

    settings.INSTALLED_APPS  # noqa: B018 (Django would hide the cause behind "Unknown command")
    execute_from_command_line(sys.argv)


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__


def _explain(chain: list[BaseException]) -> str | None:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError

    if isinstance(chain[0], ImproperlyConfigured):
        return str(chain[0])
    # The earliest one is the cause: any others come from rolling back.
    if failures := [each for each in chain if isinstance(each, DatabaseError)]:
        return _explain_database(str(failures[-1]).strip())
    if isinstance(chain[0], OSError):
        return f"Cannot go on: {chain[0]}\nAdd --traceback to see where."
    return None


def _explain_database(reason: str) -> str:
    from django.conf import settings
    from django.db import connection

    if connection.vendor == "sqlite":
        return (
            f"Cannot use the database in {settings.DATA_DIR}: {reason}\n"
            "Check that the folder is writable and its disk is not full, or add --traceback."
        )
    return f"Cannot use the database at DATABASE_URL: {reason}\nAdd --traceback to see where."
