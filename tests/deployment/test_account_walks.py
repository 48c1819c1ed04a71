"""Sign-up, change of address and reset, each on a phone and a desktop, in every way of running."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from uuid import uuid4

import pytest
from playwright.sync_api import Browser, expect

from tests.support.mail_server import MailServer, link_in
from tests.support.members import PASSWORD
from tests.support.processes import wait_until
from tests.support.production import HOST
from tests.support.proxy import Proxy
from tests.support.server import Server
from tests.support.stack import command_of
from tests.support.table import Table

in_production = pytest.mark.xdist_group("production")
NEW_PASSWORD = "eight long columns"
RETRY_MILLISECONDS = 120_000


@dataclass
class Site:
    url: str
    browser: Browser
    mail: MailServer | None


class Device(Table):
    def __init__(self, site, width, height):
        context = site.browser.new_context(
            viewport={"width": width, "height": height},
            reduced_motion="reduce",
            service_workers="block",
            ignore_https_errors=True,
        )
        super().__init__(context.new_page(), site)

    def go(self, path):
        self.page.goto(self.url + path)

    def submit(self, button, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name={name}]:visible").fill(value)
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button, exact=True).click()

    def sign_up(self, address):
        self.go("/accounts/signup/")
        self.submit("Sign up", display_name=uuid4().hex[:12], email=address, password1=PASSWORD)

    def sign_in(self, address, password=PASSWORD):
        self.go("/accounts/login/")
        self.submit("Sign in", login=address, password=password)

    def ask_to_change(self, address):
        self.go("/accounts/email/")
        self.submit("Change address", email=address)

    def expect_member(self, address):
        self.go("/accounts/email/")
        self.expect_text(f"You sign in as {address}")

    def expect_mail_status(self, text):
        expect(self.page.locator(".mail-status")).to_contain_text(text, timeout=RETRY_MILLISECONDS)


class Person:
    def __init__(self, site):
        self.address = f"{uuid4().hex[:12]}@example.com"
        self.phone, self.desktop = Device(site, 390, 844), Device(site, 1366, 768)


@contextmanager
def through_caddy(launch, folder, production, web, mail):
    with Proxy(folder, production.dot_env, web.port) as proxy:
        here = f"--host-resolver-rules=MAP {HOST} 127.0.0.1:{proxy.https_port}"
        yield Site(f"https://{HOST}", launch(here, "--no-proxy-server", "--disable-quic"), mail)


@pytest.fixture(scope="module")
def launch(launch_browser, browser_type_launch_args):
    usual = browser_type_launch_args["args"]
    with ExitStack() as browsers:
        yield lambda *args: browsers.enter_context(launch_browser(args=[*usual, *args]))


@pytest.fixture(scope="module")
def locally(launch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    with MailServer() as mail, Server(folder, FREECELL_MAIL_URL=mail.url) as server:
        yield Site(server.wait_for_workers("light", "mail").url, launch(), mail)


@pytest.fixture(scope="module")
def with_mail(launch, tmp_path_factory, production, mail_server):
    folder = tmp_path_factory.mktemp("proxy")
    with through_caddy(launch, folder, production, production.web, mail_server) as site:
        yield site


@pytest.fixture
def without_mail(launch, tmp_path, production):
    variables = production.variables("web") | {"FREECELL_MAIL_URL": "none"}
    with (
        Server(tmp_path, "--processes=1", command=command_of("web"), **variables) as web,
        through_caddy(launch, tmp_path, production, web, None) as site,
    ):
        yield site


@pytest.fixture(
    params=[
        pytest.param("locally", marks=pytest.mark.xdist_group("local mail")),
        pytest.param("with_mail", marks=in_production),
    ]
)
def site(request):
    site = request.getfixturevalue(request.param)
    yield site
    site.mail.reset()
    for context in site.browser.contexts:
        context.close()


def new_member(site):
    person = Person(site)
    person.phone.sign_up(person.address)
    person.phone.page.goto(link_in(site.mail.wait_for(person.address)))
    person.phone.submit("Confirm")
    return person


@pytest.mark.parametrize("mood", ["works", "refuses", "hangs"])
def test_with_a_mail_server_that(site, mood):
    """Three people ask at once, so that the test sits through one retry and not three."""
    newcomer, mover, forgetter = Person(site), new_member(site), new_member(site)
    must_confirm, moved_to = site.url.startswith("https"), f"new-{mover.address}"
    newcomer.phone.open(1).tap("6S>a")
    newcomer.phone.expect_moves(1)

    site.mail.reset()
    site.mail.mood = mood
    newcomer.phone.sign_up(newcomer.address)
    if not must_confirm:
        newcomer.phone.go("/accounts/email/")
    mover.phone.ask_to_change(moved_to)
    forgetter.desktop.go("/accounts/password/reset/")
    forgetter.desktop.submit("Send the reset link", email=forgetter.address)
    waiting = newcomer.phone, mover.phone, forgetter.desktop

    wait_until(lambda: site.mail.calls, "a call to the mail server")
    forgetter.phone.open(1).tap("6S>a", "9C>b")
    forgetter.phone.expect_moves(2)
    forgetter.phone.expect_light("green")
    if mood != "works":
        for device in waiting:
            device.expect_mail_status("has not gone yet")
        assert not site.mail.envelopes
        site.mail.mood = "works"
    for device in waiting:
        device.expect_mail_status("was sent")
    [sign_up], [change], [reset] = map(
        site.mail.mail, (newcomer.address, moved_to, forgetter.address)
    )
    assert all(link_in(each).startswith(site.url) for each in (sign_up, change, reset))

    newcomer.desktop.page.goto(link_in(sign_up))
    if must_confirm:
        newcomer.desktop.submit("Confirm", password=PASSWORD)
        newcomer.phone.expect_moves(1)  # It has left the waiting page by itself.
    else:
        newcomer.desktop.submit("Confirm")
        newcomer.desktop.sign_in(newcomer.address)
    newcomer.desktop.expect_moves(1)
    newcomer.phone.expect_member(newcomer.address)

    mover.phone.expect_member(mover.address)
    mover.desktop.page.goto(link_in(change))
    mover.desktop.submit("Confirm", password=PASSWORD)
    mover.desktop.expect_member(moved_to)
    mover.phone.expect_member(moved_to)

    forgetter.phone.page.goto(link_in(reset))
    forgetter.phone.submit("Change password", password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    forgetter.desktop.sign_in(forgetter.address)
    forgetter.desktop.expect_text("not correct")
    forgetter.desktop.sign_in(forgetter.address, NEW_PASSWORD)
    forgetter.desktop.expect_moves(2)


@in_production
@pytest.mark.parametrize("site", ["with_mail"], indirect=True)
def test_a_phone_that_plays_on_after_a_typo_loses_no_move_when_the_desktop_confirms(site):
    person = Person(site)
    phone, desktop = person.phone, person.desktop
    phone.open(1).tap("6S>a")
    phone.expect_moves(1)
    phone.sign_up(f"typo-{person.address}")
    phone.submit("Use this address", email=person.address)
    with phone.page.expect_navigation():
        phone.page.get_by_role("link", name="play on meanwhile").click()
    phone.page.context.set_offline(True)
    phone.tap("9C>b")
    phone.expect_unsent(1)

    desktop.page.goto(link_in(site.mail.wait_for(person.address)))
    desktop.submit("Confirm", password=PASSWORD)
    desktop.expect_moves(1)
    desktop.go("/accounts/")
    with phone.page.expect_navigation():  # The table opens again, as the member's.
        phone.page.context.set_offline(False)
    phone.expect_moves(2)
    phone.tap("2H>c")
    phone.expect_moves(3)
    desktop.go("/")
    desktop.expect_moves(3)
    phone.expect_member(person.address)
    assert not phone.errors


@in_production
def test_in_production_without_mail(without_mail, production):
    person = Person(without_mail)
    phone, desktop, moved_to = person.phone, person.desktop, f"new-{person.address}"
    phone.open(1).tap("6S>a")
    phone.expect_moves(1)
    phone.sign_up(person.address)
    desktop.sign_in(person.address)
    desktop.expect_moves(1)

    phone.ask_to_change(moved_to)
    phone.expect_text("Your email address is changed")
    desktop.expect_member(moved_to)

    desktop.go("/accounts/")
    desktop.submit("Sign out")
    desktop.go("/accounts/password/reset/")
    desktop.expect_text("This server cannot send email")
    expect(desktop.button("Send the reset link")).to_have_count(0)
    desktop.sign_in(moved_to)
    desktop.expect_moves(1)
    assert not production.query(f"SELECT 1 FROM core_mail WHERE \"to\" LIKE '%{person.address}'")
