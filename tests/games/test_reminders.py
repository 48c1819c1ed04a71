"""The streak reminder, on a clock that the tests set."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from core.mail.sending import deliver_mail
from games.models import Reminder
from games.play import change_preferences
from games.reminders import jobs as reminder_jobs
from games.reminders.jobs import queue_reminders
from tests.support.clock import at
from tests.support.mail_server import link_in
from tests.support.members import confirmed_member, member
from tests.support.racing import at_once
from tests.support.winning import win_daily

EMAIL = "one@example.com"
TOKYO, BERLIN = "Asia/Tokyo", "Europe/Berlin"


@pytest.fixture
def clock():
    with time_machine.travel(at("2026-05-01 12:00", TOKYO), tick=False) as traveller:
        yield traveller


@pytest.fixture
def player(db, clock, client):
    player = confirmed_member(email=EMAIL)
    client.force_login(player.user)
    client.cookies["zone"] = TOKYO
    return player


@pytest.fixture
def run_until(clock, mailoutbox):
    """Runs the jobs every hour, and gives the time in that zone of each mail that goes."""

    def run(text, zone=TOKYO):
        sent = []
        while timezone.now() < at(text, zone):
            clock.shift(timedelta(hours=1))
            before = len(mailoutbox)
            queue_reminders()
            deliver_mail()
            sent += [f"{timezone.localtime(timezone=ZoneInfo(zone)):%d %H:%M}"] * (
                len(mailoutbox) - before
            )
        return sent

    return run


def ask(client, hour=18):
    return client.post("/reminders/", {"hour": hour}, follow=True)


def test_it_is_off_until_asked_for(player, client, run_until):
    assert "The reminder is off" in client.get("/reminders/").text
    assert run_until("2026-05-03 00:00") == []


def test_it_comes_at_the_hour_on_days_that_are_unwon(player, client, run_until, mailoutbox):
    assert "at 18:00" in ask(client).text
    win_daily(player, TOKYO)
    assert run_until("2026-05-04 00:00") == ["02 18:00", "03 18:00"]
    assert link_in(mailoutbox[0]) == "http://testserver/daily/2026-05-02/"
    assert [message.subject for message in mailoutbox] == [
        "Keep your 1-day FreeCell streak going",
        "Today’s FreeCell deal is waiting",
    ]


@pytest.mark.parametrize("hour", ["", "24", "-1", "6 pm"])
def test_an_hour_that_is_none_saves_nothing(player, client, hour):
    assert "errorlist" in ask(client, hour).text
    assert not Reminder.objects.exists()


def test_it_is_not_for_guests_or_unconfirmed_members_or_servers_without_mail(db, client, settings):
    assert ask(client).request["PATH_INFO"] == "/accounts/login/"
    client.force_login(member().user)
    assert "only to a confirmed address" in ask(client).text
    client.force_login(confirmed_member().user)
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    assert "sends no reminders" in ask(client).text
    assert not Reminder.objects.exists()


def test_it_stops_if_the_address_is_no_longer_confirmed(player, client, run_until):
    ask(client)
    EmailAddress.objects.update(verified=False)
    assert run_until("2026-05-02 00:00") == []


def test_neither_a_later_hour_nor_a_journey_west_brings_a_second(player, client, run_until):
    ask(client, 13)
    assert run_until("2026-05-01 14:00") == ["01 13:00"]
    client.post("/reminders/", {"off": ""})
    ask(client, 15)
    assert run_until("2026-05-01 16:00") == []
    client.cookies["zone"] = BERLIN
    client.get("/daily/")
    assert run_until("2026-05-03 00:00", BERLIN) == ["02 15:00"]


def test_with_days_by_utc_it_keeps_the_players_clock_and_comes_once(player, client, run_until):
    change_preferences(player, utc_day=True)
    ask(client, 8)
    assert run_until("2026-05-02 08:00") == ["02 08:00"]
    ask(client, 10)  # by when UTC's day is a new one
    assert run_until("2026-05-03 12:00") == ["03 10:00"]


@pytest.mark.parametrize(
    ("start", "end", "times"),
    [
        ("2026-03-28 12:00", "2026-03-30 12:00", ["29 03:00", "30 02:00"]),
        ("2026-10-24 12:00", "2026-10-26 12:00", ["25 02:00", "26 02:00"]),
    ],
)
def test_it_comes_once_when_the_clocks_change(player, client, clock, run_until, start, end, times):
    clock.move_to(at(start, BERLIN))
    client.cookies["zone"] = BERLIN
    ask(client, 2)
    assert run_until(end, BERLIN) == times


@pytest.mark.parametrize(("back", "times"), [("18:00", ["01 19:00"]), ("21:00", [])])
def test_after_an_outage_it_comes_only_near_its_hour(player, client, clock, run_until, back, times):
    ask(client)
    clock.move_to(at(f"2026-05-01 {back}", TOKYO))
    assert run_until("2026-05-02 19:00") == [*times, "02 18:00"]


@pytest.mark.parametrize("meanwhile", ["win", "turn off"])
def test_one_that_still_waits_is_withdrawn(player, client, clock, run_until, meanwhile):
    ask(client)
    clock.move_to(at("2026-05-01 18:00", TOKYO))
    queue_reminders()
    if meanwhile == "win":
        win_daily(player, TOKYO)
    else:
        client.post("/reminders/", {"off": ""})
    assert run_until("2026-05-01 23:00") == []


def test_one_click_unsubscribes_and_a_scanners_visit_does_not(
    player, client, clock, smtp, settings
):
    host = "freecell.a-name-that-is-long-enough-to-be-folded.example"
    ask(client)
    settings.ALLOWED_HOSTS = [host]  # The site has moved since.
    clock.move_to(at("2026-05-01 18:00", TOKYO))
    queue_reminders()
    deliver_mail()
    [message] = smtp.mail(EMAIL)
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = message["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert url.startswith(f"https://{host}/")
    assert f"<{url}>".encode() in smtp.envelopes[0].content  # neither encoded nor cut

    mailbox = Client(enforce_csrf_checks=True, headers={"Host": host})
    assert "Stop the reminder" in mailbox.get(url).text
    assert mailbox.post(url[:-3] + "/").status_code == 404
    assert Reminder.objects.get().hour == 18
    for _ in range(2):
        assert mailbox.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert list(Reminder.objects.values_list("hour", "due_at")) == [(None, None)]


@pytest.mark.both_ways
def test_jobs_at_once_remind_everybody_once(transactional_db, clock, sent_mail, monkeypatch):
    monkeypatch.setattr(reminder_jobs, "PER_RUN", 2)
    for _ in range(5):
        client = Client()
        client.force_login(confirmed_member().user)
        ask(client)
    clock.move_to(at("2026-05-01 18:00"))
    at_once(queue_reminders, queue_reminders)
    sent_mail()
    deliver_mail()
    addresses = Player.objects.values_list("user__email", flat=True)
    assert sorted(message.to[0] for message in sent_mail()) == sorted(addresses)
