"""pytest-playwright's `page`, `context` and `new_context`, on the system's Chromium."""

import pytest
from django.db import connections
from playwright.sync_api import expect

from tests.support.processes import find_program
from tests.support.programs import AXE, WINDOWED_CHROMIUM, leave_out, require

# Without a graphics card, drawing is a third of what a move costs.
NO_PIXELS = "--force-gpu-mem-available-mb=0"

# Only a failing test waits this long.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium(pytestconfig):
    if pytestconfig.getoption("--headed"):
        return find_program(*WINDOWED_CHROMIUM) or leave_out("--headed needs Chromium or Chrome")
    return require("Chromium")


@pytest.fixture(scope="session")
def playwright(chromium, django_db_setup, playwright):
    # While Playwright's event loop runs, Django keeps a separate set of connections.
    yield playwright
    connections.close_all()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, chromium, pytestconfig):
    """Pages are laid out as usual, but no pixels are drawn unless someone will look at them."""
    records = {pytestconfig.getoption(name) for name in ("--screenshot", "--video", "--tracing")}
    is_watched = pytestconfig.getoption("--headed") or records != {"off"}
    args = [] if is_watched else [NO_PIXELS]
    return browser_type_launch_args | {"executable_path": chromium, "args": args}


@pytest.fixture(scope="module")
def drawing_browser(launch_browser):
    """For a module that looks at pixels: make this its `browser`."""
    with launch_browser(args=[]) as browser:
        yield browser


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    """Fetching the offline copy takes longer than most tests. Those of it allow the worker."""
    return browser_context_args | {"service_workers": "block"}


@pytest.fixture(scope="session")
def axe_source():
    """axe-core's script, for `page.evaluate`, which the content security policy allows."""
    if not AXE.exists():
        leave_out("needs axe-core: install Node.js and npm, then run `npm ci`")
    return AXE.read_text()


@pytest.fixture(scope="session")
def node():
    require("Node")
    return find_program("node")
