import pytest

from tests.support.mail_server import MailServer
from tests.support.programs import require
from tests.support.stack import Stack


@pytest.fixture(scope="session")
def mail_server():
    with MailServer() as server:
        yield server


@pytest.fixture(scope="session")
def production(tmp_path_factory, mail_server):
    require("Postgres")
    require("Redis")
    with Stack(
        tmp_path_factory.mktemp("production"),
        settings="tests.support.stalling_settings",
        FREECELL_MAIL_URL=mail_server.url,
        FREECELL_METRICS_TOKEN="for-the-tests",
    ) as stack:
        yield stack
