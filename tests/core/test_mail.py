"""The outbox, against a real mail server."""

from datetime import timedelta

import pytest
import time_machine
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils import timezone

from core.jobs import Queue
from core.mail import queue_mail
from core.mail.sending import deliver_mail, prune_mail
from core.models import Mail
from tests.support.processes import free_port
from tests.support.racing import at_once

pytestmark = pytest.mark.django_db

ONE, TWO = "one@example.com", "two@example.com"


def queue(to=ONE, **options):
    queue_mail(EmailMessage("Grüße", "A secret link", to=[to]), "test", **options)


def deliver_after(**time):
    with time_machine.travel(timezone.now() + timedelta(**time)):
        deliver_mail()


def states():
    return dict(Mail.objects.values_list("to", "state"))


def test_only_the_job_speaks_to_the_server_and_the_text_is_then_forgotten(smtp, run_jobs):
    queue()
    assert smtp.calls == 0
    assert run_jobs(Queue.MAIL) == 1
    deliver_after(hours=1)
    [message] = smtp.mail(ONE)
    assert (message["Subject"], message.get_content().strip()) == ("Grüße", "A secret link")
    assert list(Mail.objects.values_list("state", "body")) == [("sent", "")]


def test_mail_of_a_transaction_that_fails_is_never_sent(smtp):
    with transaction.atomic():
        queue()
        transaction.set_rollback(True)
    deliver_mail()
    assert smtp.calls == 0


@pytest.mark.parametrize("trouble", ["refuses", "hangs", "is down"])
@pytest.mark.parametrize("is_routine", [False, True])
def test_mail_goes_once_when_the_server_is_back(smtp, settings, trouble, is_routine):
    smtp.mood, settings.EMAIL_TIMEOUT = trouble, 0.2 if trouble == "hangs" else None
    if trouble == "is down":
        settings.EMAIL_PORT = free_port()
    queue(ONE, is_routine=is_routine)
    queue(TWO, is_routine=is_routine)
    deliver_mail()
    deliver_mail()
    assert smtp.calls <= 1
    assert states() == {ONE: "waiting", TWO: "waiting"}

    smtp.mood, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "works", smtp.port, None
    deliver_after(minutes=1)
    deliver_after(hours=1)
    assert (len(smtp.mail(ONE)), len(smtp.mail(TWO))) == (1, 1)


@pytest.mark.parametrize(("reply", "state"), [("550 Unknown", "refused"), ("450 Later", "waiting")])
def test_one_bad_address_holds_up_no_other(smtp, caplog, reply, state):
    smtp.replies[ONE] = f"{reply} {ONE}"
    queue(ONE)
    queue(TWO)
    deliver_mail()
    assert states() == {ONE: state, TWO: "sent"}
    assert "was not taken" in caplog.text
    assert ONE not in caplog.text


@pytest.mark.parametrize(("is_routine", "copies"), [(False, 2), (True, 1)])
def test_after_silence_only_awaited_mail_is_repeated(smtp, settings, is_routine, copies):
    smtp.hangs_after_data, settings.EMAIL_TIMEOUT = True, 1
    queue(is_routine=is_routine)
    deliver_mail()
    smtp.wait_for(ONE)
    smtp.hangs_after_data, settings.EMAIL_TIMEOUT = False, None
    deliver_after(minutes=5)
    assert len(smtp.mail(ONE)) == copies
    assert len({message["Message-ID"] for message in smtp.mail(ONE)}) == 1


def test_awaited_mail_goes_before_routine_mail(smtp):
    queue(ONE, is_routine=True)
    queue(TWO)
    deliver_mail()
    assert [each.rcpt_tos for each in smtp.envelopes] == [[TWO], [ONE]]


def test_mail_that_is_too_late_is_dropped_and_later_forgotten(smtp):
    queue(life=timedelta(minutes=3))
    deliver_after(minutes=4)
    prune_mail()
    assert (smtp.calls, states()) == (0, {ONE: "expired"})
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        prune_mail()
    assert states() == {}


@pytest.mark.both_ways
@pytest.mark.django_db(transaction=True)
def test_workers_at_once_send_each_mail_once(smtp):
    addresses = [f"{number}@example.com" for number in range(12)]
    for address in addresses:
        queue(address)
    at_once(deliver_mail, deliver_mail, deliver_mail)
    assert sorted(to for each in smtp.envelopes for to in each.rcpt_tos) == sorted(addresses)
