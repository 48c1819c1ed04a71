"""A server that tests really stop, and browsers that they really close."""

from functools import partial

import pytest

from tests.support.devices import Device
from tests.support.members import member
from tests.support.server import Server
from tests.support.site_reset import bring_to_rest

LOOKS = {
    "reduced_motion": "reduce",
    "viewport": {"width": 420, "height": 720},
    "timezone_id": "UTC",
}


@pytest.fixture(scope="session")
def second_server(shared_server, tmp_path_factory):
    """To start quickly, it shares the `site`'s Celery workers."""
    # The browser's own cache would hide a file that the service worker had not kept.
    variables = shared_server.environment | {"TEST_STATIC_SECONDS": 0}
    with Server(tmp_path_factory.mktemp("offline"), "--web-only", **variables) as server:
        yield server


@pytest.fixture
def server(site, second_server):
    """A running web server, which the test may stop."""
    second_server.forget_output()
    if not second_server.is_running:
        second_server.start()
    yield second_server
    if second_server.is_running:
        bring_to_rest(second_server)
    print(second_server.recent_output())
    assert "Traceback" not in second_server.recent_output()


@pytest.fixture
def phone(request, server, browser_type, browser_type_launch_args, tmp_path):
    """The device that goes offline, with a profile on disk."""
    profile = tmp_path / "profile"
    keeps_pages = not request.node.get_closest_marker("loads_pages_online")
    options = LOOKS | {"service_workers": "allow" if keeps_pages else "block"}
    if marker := request.node.get_closest_marker("browser_context_args"):
        options |= marker.kwargs
    launch = partial(browser_type.launch_persistent_context, **browser_type_launch_args, **options)
    with Device(server, partial(launch, profile), profile, keeps_pages=keeps_pages) as device:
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
