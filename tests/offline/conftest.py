"""A server that tests really stop, and browsers that they really close."""

from functools import partial

import pytest

from tests.support.devices import Device
from tests.support.members import member
from tests.support.server import Server

LOOKS = {
    "reduced_motion": "reduce",
    "viewport": {"width": 420, "height": 720},
    "timezone_id": "UTC",
}


@pytest.fixture
def server(site, tmp_path):
    """A web server of the test's own. To start quickly, it shares the `site`'s Celery workers."""
    # The browser's own cache would hide a file that the service worker had not kept.
    variables = site.environment | {"TEST_STATIC_SECONDS": 0}
    with Server(tmp_path / "server", "--web-only", **variables) as server:
        yield server
        print(server.output())
        assert "Traceback" not in server.output()


@pytest.fixture
def phone(server, browser_type, browser_type_launch_args, tmp_path):
    """The device that goes offline, with a profile on disk."""
    profile = tmp_path / "profile"
    launch = partial(browser_type.launch_persistent_context, **browser_type_launch_args, **LOOKS)
    with Device(server, partial(launch, profile), profile) as device:
        yield device


@pytest.fixture
def desktop(server, new_context):
    with Device(server, partial(new_context, **LOOKS)) as device:
        yield device


@pytest.fixture
def player(phone, desktop):
    """A member, signed in on both devices."""
    player = member()
    phone.sign_in(player)
    desktop.sign_in(player)
    return player
