"""Template tags for mail, sign-ups, fields, court letters and signing in, loaded as `accounts`."""

from django import template
from django.forms import BoundField
from django.http import HttpRequest
from django.template import Context
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import override, pgettext_lazy

from accounts.language import wants_english_courts
from accounts.mailing import Topic, latest_status
from accounts.signup.browser import sign_up_of
from core.mail import delivery

# For django-allauth's labels that are in title case, or that it does not translate.
_LABELS = {
    "Current Password": _("Current password"),
    "New Password": _("New password"),
    "New Password (again)": _("New password (again)"),
    "Name": pgettext_lazy("of a passkey", "Name"),
    # Translators: A field for choosing the address that a code is sent to.
    "Recipient": _("Recipient"),
}

register = template.Library()
register.simple_tag(delivery, name="mail_delivery")
register.simple_tag(sign_up_of)
register.simple_tag(wants_english_courts)


@register.filter
def label_of(field: BoundField) -> str:
    with override(None):
        english = str(field.label)
    return str(_LABELS.get(english, field.label))


@register.inclusion_tag("accounts/mail_status.html")
def mail_status(address: str, topic: str) -> dict[str, object]:
    return {"mail": latest_status(address, Topic(topic)), "delivery": delivery()}


@register.simple_tag(takes_context=True)
def url_and_back(context: Context, url_name: str) -> str:
    """The address of a form that leads back to this page afterwards."""
    request = context.get("request")
    back = _way_back(request) if request else ""
    return reverse(url_name, query={"next": back} if back not in ("", "/") else None)


def _way_back(request: HttpRequest) -> str:
    """django-allauth checks that this is a page of ours before it goes there."""
    if request.path.startswith(reverse("account_home")):
        return request.GET.get("next", "")
    if htmx := getattr(request, "htmx", None):
        try:
            return htmx.current_url_abs_path or ""
        except ValueError:
            return ""
    return request.get_full_path() if request.method == "GET" else ""
