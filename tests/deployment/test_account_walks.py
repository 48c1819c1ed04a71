"""Sign-up, change of address and reset, each on a phone and a desktop, in every way of running.

A walk takes six devices, and browsers are costly. So they take the walk that runs the most scripts,
and the other ways of running and of failing go through the same pages' forms over plain HTTP.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from urllib.parse import urljoin
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.mail_server import MailServer, link_in
from tests.support.members import PASSWORD
from tests.support.processes import wait_until
from tests.support.production import HOST
from tests.support.proxy import Proxy
from tests.support.server import Server
from tests.support.stack import command_of
from tests.support.table import Table
from tests.support.web_player import over_http
from tests.support.web_visitor import WebVisitor

in_production = pytest.mark.xdist_group("production")
on_one_local_server = pytest.mark.xdist_group("local mail")
MOODS = "works", "refuses", "hangs"
NEW_PASSWORD = "eight long columns"
RETRY_SECONDS = 120


@dataclass
class Site:
    url: str
    new_device: Callable
    mail: MailServer | None


class Errands:
    """What a person does on either kind of device."""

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


class InBrowser(Errands, Table):
    def __init__(self, browser, site, width, height):
        context = browser.new_context(
            viewport={"width": width, "height": height},
            reduced_motion="reduce",
            service_workers="block",
            ignore_https_errors=True,
        )
        super().__init__(context.new_page(), site)

    def go(self, link):
        self.page.goto(urljoin(self.url, link))

    def play_deal_1(self, *moves):
        self.open(1).tap(*moves)
        self.expect_moves(len(moves))

    def submit(self, button, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name={name}]:visible").fill(value)
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button, exact=True).click()

    def expect_mail_status(self, text):
        status = self.page.locator(".mail-status")
        expect(status).to_contain_text(text, timeout=RETRY_SECONDS * 1000)


class OverHttp(Errands, WebVisitor):
    """It reloads a page where a browser's scripts would keep that up to date."""

    def __init__(self, send, site, width, height):
        super().__init__(send, site.url)

    def play_deal_1(self, *moves):
        self.open("/deal/1/")
        for move in moves:
            self.move(move)

    def expect_moves(self, count):
        self.reload()
        assert re.search(r'data-stat="moves"[^>]*>(\d+)', self.reply.text)[1] == str(count)

    def expect_light(self, state):
        assert self.verdict() == state

    def expect_text(self, text):
        assert text in self.page.text

    def expect_mail_status(self, text):
        def says_so():
            self.reload()
            return text in self.page.text

        wait_until(says_so, f"the page to say {text!r}", RETRY_SECONDS, pause=0.5)


class Person:
    def __init__(self, site):
        self.address = f"{uuid4().hex[:12]}@example.com"
        self.phone, self.desktop = site.new_device(site, 390, 844), site.new_device(site, 1366, 768)


@pytest.fixture(scope="module")
def locally(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    quick = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_settings"}
    with MailServer() as mail, Server(folder, FREECELL_MAIL_URL=mail.url, **quick) as server:
        url = server.wait_for_workers("light", "mail").url
        yield Site(url, partial(OverHttp, over_http(url)), mail)


@pytest.fixture(scope="module")
def caddy(tmp_path_factory, production):
    with Proxy(tmp_path_factory.mktemp("proxy"), production.dot_env, production.web.port) as proxy:
        yield proxy


@pytest.fixture
def with_mail(caddy, mail_server):
    return Site(f"https://{HOST}", partial(OverHttp, caddy.send), mail_server)


@pytest.fixture
def with_mail_in_browsers(caddy, mail_server, launch_browser, browser_type_launch_args):
    here = f"--host-resolver-rules=MAP {HOST} 127.0.0.1:{caddy.https_port}"
    args = [*browser_type_launch_args["args"], here, "--no-proxy-server", "--disable-quic"]
    with launch_browser(args=args) as browser:
        yield Site(f"https://{HOST}", partial(InBrowser, browser), mail_server)


@pytest.fixture
def without_mail(tmp_path, production):
    """On the real settings, so here passwords are hashed as they are for players."""
    variables = production.variables("web")
    variables |= {"FREECELL_MAIL_URL": "none", "DJANGO_SETTINGS_MODULE": "config.settings"}
    with (
        Server(tmp_path, "--processes=1", command=command_of("web"), **variables) as web,
        Proxy(tmp_path, production.dot_env, web.port) as proxy,
    ):
        yield Site(f"https://{HOST}", partial(OverHttp, proxy.send), None)


@pytest.fixture
def site(request):
    site = request.getfixturevalue(request.param)
    yield site
    site.mail.reset()


def new_member(site):
    person = Person(site)
    person.phone.sign_up(person.address)
    person.phone.go(link_in(site.mail.wait_for(person.address)))
    person.phone.submit("Confirm")
    return person


@pytest.mark.parametrize(
    ("site", "mood"),
    [
        *(pytest.param("locally", mood, marks=on_one_local_server) for mood in MOODS),
        *(pytest.param("with_mail", mood, marks=in_production) for mood in ("works", "hangs")),
        pytest.param("with_mail_in_browsers", "refuses", marks=in_production),
    ],
    indirect=["site"],
)
def test_with_a_mail_server_that(site, mood):
    """Three people ask at once, so that the test sits through one retry and not three."""
    newcomer, mover, forgetter = Person(site), new_member(site), new_member(site)
    must_confirm, moved_to = site.url.startswith("https"), f"new-{mover.address}"
    newcomer.phone.play_deal_1("6S>a")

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
    forgetter.phone.play_deal_1("6S>a", "9C>b")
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

    newcomer.desktop.go(link_in(sign_up))
    if must_confirm:
        newcomer.desktop.submit("Confirm", password=PASSWORD)
        newcomer.phone.expect_moves(1)  # It has left the waiting page by itself.
    else:
        newcomer.desktop.submit("Confirm")
        newcomer.desktop.sign_in(newcomer.address)
    newcomer.desktop.expect_moves(1)
    newcomer.phone.expect_member(newcomer.address)

    mover.phone.expect_member(mover.address)
    mover.desktop.go(link_in(change))
    mover.desktop.submit("Confirm", password=PASSWORD)
    mover.desktop.expect_member(moved_to)
    mover.phone.expect_member(moved_to)

    forgetter.phone.go(link_in(reset))
    forgetter.phone.submit("Change password", password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    forgetter.desktop.sign_in(forgetter.address)
    forgetter.desktop.expect_text("not correct")
    forgetter.desktop.sign_in(forgetter.address, NEW_PASSWORD)
    forgetter.desktop.expect_moves(2)


@in_production
@pytest.mark.parametrize("site", ["with_mail_in_browsers"], indirect=True)
def test_a_phone_that_plays_on_after_a_typo_loses_no_move_when_the_desktop_confirms(site):
    person = Person(site)
    phone, desktop = person.phone, person.desktop
    phone.play_deal_1("6S>a")
    phone.sign_up(f"typo-{person.address}")
    phone.submit("Use this address", email=person.address)
    with phone.page.expect_navigation():
        phone.page.get_by_role("link", name="play on meanwhile").click()
    phone.page.context.set_offline(True)
    phone.tap("9C>b")
    phone.expect_unsent(1)

    desktop.go(link_in(site.mail.wait_for(person.address)))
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
    phone.play_deal_1("6S>a")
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
    assert "Send the reset link" not in desktop.page.text
    desktop.sign_in(moved_to)
    desktop.expect_moves(1)
    assert not production.query(f"SELECT 1 FROM core_mail WHERE \"to\" LIKE '%{person.address}'")
