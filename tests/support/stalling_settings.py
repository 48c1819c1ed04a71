"""The real settings, with workers that a test can hold up at a known point."""

import time

from config.settings import DATA_DIR
from tests.support.quick_settings import *  # noqa: F403

JOB_WARM_UP = f"{__name__}.warm_up"


def warm_up():
    """Waits while there is a file `hold-start`. If there is a `hold-search`, with a board in it,
    the first search of that board renames it `searching` and never returns."""
    while (DATA_DIR / "hold-start").exists():
        time.sleep(0.05)

    from games.engine import solver

    solver.warm_up()
    solve, hold = solver.solve, DATA_DIR / "hold-search"

    def stalling(position, **options):
        try:
            is_held = hold.read_text() == str(position)
        except FileNotFoundError:
            is_held = False
        if not is_held:
            return solve(position, **options)
        hold.rename(DATA_DIR / "searching")
        solve(position, **options)
        return time.sleep(3600)

    solver.solve = stalling
