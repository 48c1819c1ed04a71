"""Ways through the account pages, the mail and the error pages. Each takes a `Walk`."""

import re
from datetime import timedelta
from unittest.mock import patch

import time_machine
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import OperationalError
from django.utils import timezone

from accounts.addresses.ownership import holder_of
from core.limits import OverLimit
from games.reminders.jobs import queue_reminders
from games.table.pages import DEALS
from tests.support.github import continue_with_github
from tests.support.mail_server import code_in, link_in
from tests.support.members import PASSWORD
from tests.support.passkeys import credential
from tests.support.pseudo_language import pseudo

NEW_PASSWORD = {"password1": "eight long columns", "password2": "eight long columns"}
SIGN_UP = {"display_name": pseudo("Newcomer"), "email": "new@example.com", "password1": PASSWORD}


def refused_forms(walk):
    visitor, email = walk.visitor(), walk.member().user.email
    for form in ("login", "signup", "password/reset"):
        visitor.send(f"/accounts/{form}/")
    visitor.send("/accounts/login/", login=email, password="?")
    for password in ("1234", email):
        visitor.send("/accounts/signup/", display_name="!" * 99, email=email, password1=password)
    visitor.send("/accounts/signup/", display_name="\0", email="?", password1=PASSWORD)
    visitor.see("/accounts/password/reset/key/1-none/")
    visitor.get("/accounts/confirm-email/none/")


def signing_up(walk):
    walk.settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    visitor = walk.visitor()
    visitor.send("/accounts/signup/", **SIGN_UP)
    visitor.see("/accounts/")
    visitor.send("/accounts/confirm-email/", code="?")
    [mail] = walk.sent_mail(SIGN_UP["email"])
    walk.visitor().send(link_in(mail), password="?")
    visitor.send("/accounts/confirm-email/", code=code_in(mail))
    taken = {"display_name": pseudo("Again"), "email": walk.member().user.email}
    walk.visitor().send("/accounts/signup/", **SIGN_UP | taken)
    visitor.send("/accounts/logout/")
    walk.settings.ACCOUNT_EMAIL_VERIFICATION = "optional"


def passwords_and_addresses(walk):
    visitor, email = walk.visitor(), walk.member().user.email
    for address in ("nobody@example.com", email):
        visitor.send("/accounts/password/reset/", email=address)
    form = visitor.see(link_in(walk.sent_mail(email)[-1])).request["PATH_INFO"]
    visitor.send(form, password1="?", password2="!")
    visitor.send(form, password1=PASSWORD, password2=PASSWORD)
    visitor.send("/accounts/password/change/", oldpassword="?")
    visitor.send("/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORD)
    visitor.send("/accounts/email/", email="slip@example.com", action_add="")
    visitor.send("/accounts/email/", email="slip@example.com", action_remove="")
    visitor.send("/accounts/email/", email="moved@example.com", action_add="")
    link = link_in(walk.sent_mail("moved@example.com")[-1])
    visitor.see(link)
    visitor.send(link)
    spare = {"email": "spare@example.com"}
    EmailAddress.objects.create(user=holder_of("moved@example.com"), verified=True, **spare)
    visitor.send("/accounts/email/", action_remove="", **spare)

    user = walk.member().user
    user.set_unusable_password()
    user.save()
    visitor = walk.visitor(user.player)
    visitor.see("/accounts/reauthenticate/code/")
    visitor.send("/accounts/reauthenticate/code/", recipient=user.email)
    visitor.send("/accounts/reauthenticate/code/confirm/", code="?")
    code = re.search(r"(?m)^[A-Z0-9-]{6,}$", walk.sent_mail(user.email)[-1].body)[0]
    visitor.send("/accounts/reauthenticate/code/confirm/", code=code)
    visitor.see("/accounts/password/set/")
    visitor.send("/accounts/password/set/", **NEW_PASSWORD)
    visitor.send("/accounts/delete/")
    walk.sent_mail()
    visitor.send("/accounts/delete/", understood="on")


def passkeys(walk):
    player, pages = walk.member(), "/accounts/2fa/webauthn/"
    visitor = walk.visitor(player)
    visitor.send("/accounts/reauthenticate/", password="?")
    visitor.send("/accounts/reauthenticate/", password=PASSWORD)
    visitor.send(f"{pages}add/", credential="?")
    options = visitor.see(f"{pages}add/").context["js_data"]["creation_options"]
    made = credential(options["publicKey"]["challenge"])
    visitor.send(f"{pages}add/", name=pseudo("Phone"), credential=made)
    key = Authenticator.objects.get(user=player.user)
    for page in ("", f"keys/{key.pk}/edit/", f"keys/{key.pk}/remove/"):
        visitor.see(pages + page)
    visitor.send(f"{pages}keys/{key.pk}/remove/")


def other_accounts(walk):
    visitor = walk.visitor()
    for page in ("login", "signup", "github/login"):
        visitor.see(f"/accounts/{page}/")
    continue_with_github(visitor)
    visitor.send("/accounts/3rdparty/signup/")

    player = walk.member()
    visitor = walk.visitor(player)
    visitor.send("/accounts/reauthenticate/", password=PASSWORD)
    continue_with_github(visitor, process="connect")
    visitor.send("/accounts/3rdparty/", account=SocialAccount.objects.get().pk)


def reminder(walk):
    player = walk.member()
    visitor = walk.visitor(player)
    with time_machine.travel(timezone.now().replace(hour=17), tick=False) as clock:
        visitor.send("/reminders/", hour=99)
        visitor.send("/reminders/", hour=18)
        clock.shift(timedelta(hours=1))
        queue_reminders()
        [mail] = walk.sent_mail(player.user.email)
    stop = mail.extra_headers["List-Unsubscribe"].strip("<>")
    visitor.see(stop)
    visitor.send(stop)


def errors(walk):
    visitor = walk.visitor(raise_request_exception=False)
    visitor.see("/nowhere/", 404)
    visitor.see("/too-large/", 413)
    walk.visitor(enforce_csrf_checks=True).send("/settings/", 403)
    for error, status in [
        (BadRequest, 400),
        (PermissionDenied, 403),
        (OverLimit(DEALS), 429),
        (RuntimeError, 500),
        (OperationalError, 503),
    ]:
        with patch("games.table.pages.network_of", side_effect=error):
            visitor.see("/deal/1/", status)
            visitor.partial("/deal/1/")
